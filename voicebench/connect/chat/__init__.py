"""`chat:MODEL`, `cascade:MODEL` and `responses:MODEL`: a chat model as the agent."""
