"""The bundled agent, a separate program behind a websocket."""
