"""A team's own service as a domain: `backend.yaml`, its OpenAPI file or MCP server, and requests to it."""
