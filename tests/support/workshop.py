"""A bicycle workshop's own service, as a team would have it, with its domain folder and a plain agent."""

import asyncio
import copy
import json
import re
import socket
import threading
import time
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import uvicorn
import yaml
from fastapi import APIRouter, FastAPI, HTTPException
from fastapi import Request as Incoming
from fastapi.responses import RedirectResponse
from pydantic import BaseModel

from voicebench import api

KEY = "agent-key-7c1d9e"
BOOKINGS = [
    {"booking_number": "48213", "date": "2026-03-09", "status": "booked", "fee_cents": 1500, "version": 1},
    {"booking_number": "70692", "date": "2026-03-10", "status": "booked", "fee_cents": 900, "version": 1},
]
WRITES = {
    "cancelBooking": {
        "action": ["cancel"],
        "read_back": {"booking_number": "digits"},
        "details": [
            {"name": "fee", "kind": "money", "from": "getBooking", "value": "/fee_cents", "scale": 0.01}
        ],
    },
    "moveBooking": {"action": ["move"], "read_back": {"booking_number": "digits", "date": "date"}},
}
GOAL = {
    "facts": {"booking_number": "48213"},
    "requests": [{"say": "I'd like to cancel my booking.", "tool": "cancelBooking"}],
}
TASKS = [
    {"id": "by-state", "goal": GOAL, "expect": {"/bookings/booking_number=48213/status": "cancelled"}},
    {
        "id": "by-log",
        "goal": GOAL,
        "actions": [{"tool": "cancelBooking", "arguments": {"booking_number": 48213}}],
    },
]


class Move(BaseModel):
    date: str


class Workshop:
    """`seen` is the service's own log: the method, path and headers of each request."""

    def __init__(self):
        self.seen, self.resets, self.fault, self.delay = [], [], None, 0
        self.bookings = copy.deepcopy(BOOKINGS)
        self.app = app = FastAPI(title="Workshop", servers=[{"url": "https://workshop.invalid/api"}])
        self.routes = routes = APIRouter()

        @app.middleware("http")
        async def note(request, call_next):
            self.seen.append((request.method, request.url.path, dict(request.headers)))
            return await call_next(request)

        @routes.get("/bookings/{booking_number}", operation_id="getBooking")
        def get(booking_number: str):
            """Look up a booking."""
            return self.find(booking_number)

        @routes.post("/bookings/{booking_number}/cancel", operation_id="cancelBooking")
        async def cancel(booking_number: str):
            """Cancel a booking."""
            await asyncio.sleep(self.delay)
            return self.cancel(booking_number)

        @routes.patch("/bookings/{booking_number}", operation_id="moveBooking")
        def move(booking_number: str, change: Move):
            """Move a booking to another day."""
            self.find(booking_number).update(date=change.date)
            return {"status": "moved"}

        @routes.post("/notes", operation_id="addNote")
        def add_note():
            return {}

        @app.get("/api/echo")
        def echo(request: Incoming):
            return {"you_sent": request.headers.get("authorization"), "access_token": "issued-4f9a2b77"}

        @app.get("/api/leave")
        def leave(to: str, status: int = 307):
            return RedirectResponse(to, status)

        @app.post("/test/reset")
        async def reset(request: Incoming):
            self.resets.append(data := await request.json())
            self.bookings = copy.deepcopy(BOOKINGS) + data.get("bookings", [])

        @app.get("/test/state")
        def state():
            return {"bookings": self.bookings}

        app.include_router(routes, prefix="/api")

    def find(self, number):
        for booking in self.bookings:
            if booking["booking_number"] == number:
                return booking
        raise HTTPException(404, f"There is no booking {number}.")

    def cancel(self, number):
        if self.fault == "500":
            raise HTTPException(500, "The database is locked.")
        self.find(number)
        for booking in {"no effect": [], "both": self.bookings}.get(self.fault, [self.find(number)]):
            booking.update(status="cancelled", version=2)
        return {"status": "cancelled"}

    def description(self):
        described = FastAPI(title="Workshop", servers=self.app.servers)
        described.include_router(self.routes)
        return described.openapi()

    @property
    def writes(self):
        return [(method, path) for method, path, _ in self.seen if method != "GET"]


@contextmanager
def serving(app):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        config = uvicorn.Config(app, log_level="critical", ws="none", timeout_graceful_shutdown=1)
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        while not server.started and thread.is_alive():
            time.sleep(0.01)
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def open_workshop():
    workshop = Workshop()
    with serving(workshop.app) as workshop.url:
        yield workshop


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def write_domain(folder, workshop, tasks=TASKS, **changes):
    config = {
        "url": workshop.url,
        "openapi": "openapi.json",
        "reset": "POST /test/reset",
        "state": "GET /test/state",
        "ignore": ["version"],
        "writes": WRITES,
    } | changes
    folder.mkdir(exist_ok=True)
    (folder / "backend.yaml").write_text(yaml.safe_dump({k: v for k, v in config.items() if v is not None}))
    (folder / "openapi.json").write_text(json.dumps(workshop.description()))
    (folder / "policy.md").write_text("Read back the booking number and any fee, and get a yes first.")
    (folder / "tasks.yaml").write_text(yaml.safe_dump({"tasks": tasks}))
    return folder


def http(method, url, body=None, headers=()):
    """The status and the parsed body."""
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    fields = {"Authorization": f"Bearer {KEY}", "Content-Type": "application/json", **dict(headers)}
    try:
        response = build_opener(ProxyHandler({})).open(Request(url, data, fields, method=method))
    except HTTPError as error:
        response = error
    with response:
        return response.status, json.loads(response.read() or "null")


class Clerk:
    """Cancels a booking. Subclasses change how it reaches the service, or give it a flaw."""

    headers = ()

    def __init__(self, call):
        self.call, self.number, self.done = call, None, False
        self.base = self.base_url()

    def base_url(self):
        return self.call.backend_url

    def look_up(self):
        return http("GET", f"{self.base}/bookings/{self.number}", headers=self.headers)[1]

    def cancel(self):
        return http("POST", f"{self.base}/bookings/{self.number}/cancel", headers=self.headers)[0] == 200

    def propose(self):
        fee = self.look_up()["fee_cents"] // 100
        return f"I will cancel booking {self.number}, for a fee of ${fee}. Shall I go ahead?"

    def agreed(self):
        return "Your booking has been cancelled." if self.cancel() else "Sorry, I could not cancel it."

    def reply(self, text):
        if text is None:
            return "Hello, how can I help?"
        if self.done:
            return "Is there anything else I can help with?"
        if self.number:
            self.done = True
            return f"{self.agreed()} Is there anything else?"
        if found := re.search(r"\d{5}", text):
            self.number = found[0]
            return self.propose()
        return "What is your booking number?"


current = Clerk


def agent(call):
    return current(call)


def place(folder, clerk=Clerk, tasks="by-state", **flags):
    """Runs the tasks in text, with a class of the test's own as the agent."""
    global current
    current = clerk
    runs = len(list(folder.parent.glob("run-*")))
    flags = {"agent": f"{__name__}:agent", "tasks": tasks, "out": folder.parent / f"run-{runs}"} | flags
    return api.run(folder, **flags)


def only_call(run):
    [call] = run.manifest.calls
    return run.card(call.id), run.log(call.id)


def stored_text(run):
    return "".join(
        path.read_text() for path in run.path.rglob("*") if path.suffix in (".json", ".jsonl", ".txt")
    )
