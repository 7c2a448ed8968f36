"""The clinic's booking service: REST at /, and the same operations over MCP at /mcp.

Each request needs the header `X-API-Key`, with the value of CLINIC_API_KEY.
"""

import argparse
import datetime
import functools
import json
import os
import secrets
import socket
from typing import Annotated

import uvicorn
from fastapi import Body, FastAPI, Security
from fastapi.responses import JSONResponse
from fastapi.security import APIKeyHeader
from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from records import Appointment, Declined, Match, Patient, Records, Time

Day = Annotated[datetime.date, Body(embed=True)]
Hour = Annotated[Time, Body(embed=True)]


def make_app(records, key, log):
    mcp = MCPServer("clinic", log_level="WARNING")
    mcp_app = mcp.streamable_http_app()
    app = FastAPI(
        title="Maple Street Clinic",
        version="1.0",
        dependencies=[Security(APIKeyHeader(name="X-API-Key"))],
        lifespan=lambda _: mcp.session_manager.run(),
    )

    def operation(method, path, *, writes=False):
        """Serves a function as a route and as an MCP tool, and logs each use."""

        def serve(function):
            @functools.wraps(function)
            async def route(**arguments):
                entry = {"operation": function.__name__, "arguments": arguments, "writes": writes}
                try:
                    result = function(**arguments)
                except Declined as error:
                    log(entry | {"status": error.status})
                    raise
                log(entry | {"status": 200})
                return result

            @functools.wraps(function)
            async def tool(**arguments):
                try:
                    return await route(**arguments)
                except Declined as error:
                    raise ToolError(str(error)) from None

            app.add_api_route(path, route, methods=[method], operation_id=function.__name__)
            mcp.add_tool(tool, annotations=ToolAnnotations(read_only_hint=not writes))

        return serve

    @operation("GET", "/patients")
    def find_patient(phone: str) -> Match:
        """Find a patient by their ten-digit phone number."""
        return records.find_patient(phone)

    @operation("POST", "/patients/{patient_id}/verify")
    def verify_patient(patient_id: str, date_of_birth: Day) -> Patient:
        """Check a caller's date of birth, and return their record if it matches."""
        return records.verify_patient(patient_id, date_of_birth)

    @operation("GET", "/patients/{patient_id}/appointments")
    def list_appointments(patient_id: str) -> list[Appointment]:
        """A patient's booked appointments, earliest first."""
        return records.list_appointments(patient_id)

    @operation("GET", "/slots")
    def find_slots(doctor: str, date: datetime.date) -> list[Time]:
        """The times at which a doctor is free on a day."""
        return records.find_slots(doctor, date)

    @operation("POST", "/appointments", writes=True)
    def book_appointment(patient_id: Annotated[str, Body()], date: Day, time: Hour) -> Appointment:
        """Book an appointment with the patient's own doctor."""
        return records.book_appointment(patient_id, date, time)

    @operation("PATCH", "/appointments/{appointment_id}", writes=True)
    def move_appointment(appointment_id: int, date: Day, time: Hour) -> Appointment:
        """Move an appointment to another day or time."""
        return records.move_appointment(appointment_id, date, time)

    @operation("POST", "/appointments/{appointment_id}/cancel", writes=True)
    def cancel_appointment(appointment_id: int) -> Appointment:
        """Cancel an appointment, and charge its fee to the card on file."""
        return records.cancel_appointment(appointment_id)

    @app.post("/test/reset", operation_id="reset")
    async def reset() -> None:
        """Staging only: put the records back as they were seeded."""
        log({"operation": "reset"})
        records.reset()

    @app.get("/test/state", operation_id="state")
    async def state() -> dict:
        """Staging only: every record."""
        log({"operation": "state"})
        return records.dump()

    @app.exception_handler(Declined)
    async def declined(_, error):
        return JSONResponse({"error": str(error)}, error.status)

    @app.middleware("http")
    async def need_key(request, call_next):
        if secrets.compare_digest(request.headers.get("X-API-Key", "").encode(), key.encode()):
            return await call_next(request)
        log({"path": request.url.path, "status": 401})
        return JSONResponse({"error": "Wrong or missing API key."}, 401)

    app.router.routes += mcp_app.routes
    return app


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=9000)
    parser.add_argument("--db", default=":memory:", help="the SQLite file, which is seeded afresh")
    parser.add_argument("--log", type=argparse.FileType("a"), default="-", help="a line of JSON a request")
    parser.add_argument("--openapi", action="store_true", help="print the OpenAPI file, and stop")
    flags = parser.parse_args()
    if flags.openapi:
        print(json.dumps(make_app(None, None, None).openapi(), indent=1))
        return
    if not (key := os.environ.get("CLINIC_API_KEY")):
        parser.error("set CLINIC_API_KEY")

    def log(entry):
        print(json.dumps(entry, default=str), file=flags.log, flush=True)

    app = make_app(Records(flags.db), key, log)
    listener = socket.create_server(("127.0.0.1", flags.port))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


if __name__ == "__main__":
    main()
