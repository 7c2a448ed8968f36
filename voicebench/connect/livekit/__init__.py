"""LiveKit: an `AgentSession` run here, or an agent in a room. Only `connectors` imports without the extra."""
