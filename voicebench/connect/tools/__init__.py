"""The tool endpoint: HTTP and MCP routes for an agent that calls its tools itself."""
