"""One adapter for each way of reaching an agent."""
