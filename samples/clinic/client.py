"""The agent's two ways to reach the service. Each gives `use(name, arguments)`: the result, or None."""

import os
from contextlib import asynccontextmanager

import httpx2
import mcp
from mcp.client.streamable_http import streamable_http_client

ROUTES = {
    "find_patient": ("GET", "/patients"),
    "verify_patient": ("POST", "/patients/{patient_id}/verify"),
    "list_appointments": ("GET", "/patients/{patient_id}/appointments"),
    "find_slots": ("GET", "/slots"),
    "book_appointment": ("POST", "/appointments"),
    "move_appointment": ("PATCH", "/appointments/{appointment_id}"),
    "cancel_appointment": ("POST", "/appointments/{appointment_id}/cancel"),
}


def http_client():
    return httpx2.AsyncClient(headers={"X-API-Key": os.environ["CLINIC_API_KEY"]}, timeout=30)


@asynccontextmanager
async def over_rest(url):
    async def use(name, arguments):
        method, path = ROUTES[name]
        rest = {key: value for key, value in arguments.items() if f"{{{key}}}" not in path}
        place = "params" if method == "GET" else "json"
        response = await http.request(method, url + path.format(**arguments), **{place: rest or None})
        return response.json() if response.is_success else None

    async with http_client() as http:
        yield use


@asynccontextmanager
async def over_mcp(url):
    async def use(name, arguments):
        reply = await client.call_tool(name, arguments)
        # The SDK wraps a list in {"result": ...}.
        return None if reply.is_error else reply.structured_content.get("result", reply.structured_content)

    async with http_client() as http, mcp.Client(streamable_http_client(url, http_client=http)) as client:
        yield use
