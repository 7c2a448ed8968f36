"""`chat:MODEL` and `cascade:MODEL`: a chat model as the agent."""
