"""A bank whose rules are spread over documents, which the agent must find."""
