"""The simulated caller: brain, floor control and voice."""
