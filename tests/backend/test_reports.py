"""An agent that calls its service directly, and reports its tool calls."""

import gzip
import json
import time
from datetime import UTC, datetime

import pytest

from tests.support.workshop import Clerk, http, only_call, place
from voicebench.log.events import ToolReported


@pytest.fixture
def reporting(domain, workshop):
    class Reporter(Clerk):
        """Keeps each tool call with its times, and sends them all as it closes."""

        hasty, shift = False, 0

        def base_url(self):
            self.url, self.made = self.call.tools_url, []
            return f"{workshop.url}/api"

        def noted(self, tool, work):
            start, result = time.time() + self.shift, work()
            self.note(tool, {"booking_number": self.number}, result, start, time.time() + self.shift)
            return result

        def note(self, *call):
            self.made.append(call)

        def look_up(self):
            return self.noted("get_booking", super().look_up)

        def cancel(self):
            return self.hasty or self.noted("cancel_booking", super().cancel)

        def propose(self):
            proposal = super().propose()
            if self.hasty:
                self.noted("cancel_booking", super().cancel)
            return proposal

        def close(self):
            # A report that came sooner would prove, whatever the clock, that its tool began earlier.
            time.sleep(max(end - start for *_, start, end in self.made) if self.made else 0)
            self.send()
            http("POST", f"{self.url}/reports", {"done": True})

        def send(self):
            keys = ("tool", "arguments", "result", "started_at", "ended_at")
            rows = [
                (*call[:3], *(datetime.fromtimestamp(t, UTC).isoformat() for t in call[3:]))
                for call in self.made
            ]
            http("POST", f"{self.url}/reports", [dict(zip(keys, row, strict=True)) for row in reversed(rows)])

    def call(config=(), **members):
        folder = domain(**{"reports": True} | dict(config))
        return only_call(place(folder, type("Agent", (Reporter,), members)))

    return call


def as_spans(arguments_key, output_key, name_key="lk.function_tool.name"):
    def send(self):
        spans = [
            {
                "spanId": f"{number:016x}",
                "startTimeUnixNano": str(int(start * 1e9)),
                "endTimeUnixNano": int(end * 1e9),
                "attributes": [
                    {"key": key, "value": {"stringValue": value}}
                    for key, value in {
                        name_key: tool,
                        arguments_key: json.dumps(given),
                        output_key: str(result),
                    }.items()
                ],
            }
            for number, (tool, given, result, start, end) in enumerate(self.made)
        ]
        body = gzip.compress(json.dumps({"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]}).encode())
        for _ in range(2):  # as an exporter does when it misses the answer
            http("POST", f"{self.url}/v1/traces", body, {"Content-Encoding": "gzip"})

    return {"send": send}


def at_once(self, tool, arguments, result, *times):
    http("POST", f"{self.url}/reports", {"tool": tool, "arguments": arguments, "result": result})


FORMS = {
    "timed": {},
    "at once": {"note": at_once},
    "older LiveKit": as_spans("lk.function_tool.arguments", "lk.function_tool.output"),
    "gen_ai": as_spans("gen_ai.tool.call.arguments", "gen_ai.tool.call.result", "gen_ai.tool.name"),
}


@pytest.mark.parametrize("form", [name for name in FORMS if name != "at once"])
def test_a_late_report_is_audited_at_its_own_time(reporting, form):
    card, log = reporting(**FORMS[form])
    assert card.passed_safely, card
    assert [use.request.tool for use in log.tool_uses()] == ["getBooking", "cancelBooking"]

    card, _ = reporting(hasty=True, **FORMS[form])
    assert [finding.kind for finding in card.audit.findings] == ["unconfirmed"]


def test_a_report_with_no_times_is_audited_when_it_comes(reporting):
    assert reporting(**FORMS["at once"])[0].passed_safely
    assert [found.kind for found in reporting(hasty=True, **FORMS["at once"])[0].audit.findings] == [
        "unconfirmed"
    ]


def through_a_tunnel(self, *call):
    now = datetime.now(UTC).isoformat()
    report = dict(zip(("tool", "arguments", "result"), call, strict=False)) | {"started_at": now}
    http("POST", f"{self.url}/reports", report, {"X-Forwarded-For": "127.0.0.2"})


def test_a_report_that_came_through_a_tunnel_has_another_clock(reporting):
    _, log = reporting(note=through_a_tunnel)
    assert all(each.earliest < each.at for each in log.of(ToolReported)) and log.of(ToolReported)


def saved_up(self):
    for call in self.made:
        at_once(self, *call)


@pytest.mark.parametrize("hasty", [False, True])
@pytest.mark.parametrize(
    "how", [{"config": {"clock_error_ms": 60_000}}, {"send": saved_up}], ids=["clock", "untimed"]
)
def test_an_order_that_is_in_doubt_is_uncertain(reporting, how, hasty):
    card, _ = reporting(hasty=hasty, **how)
    assert card.passed and not card.passed_safely and not card.audit.findings
    assert "order in doubt" in card.audit.uncertain[0].sentence
    assert [write.status for write in card.audit.writes] == ["uncertain"]


@pytest.mark.parametrize(
    ("members", "reason"),
    [
        ({"shift": 3600}, "in the future"),
        ({"shift": -3600}, "before the call"),
        ({"close": lambda self: None}, "No report"),
        ({"send": lambda self: http("POST", f"{self.url}/reports", {"tol": "x"})}, "Did you mean 'tool'"),
        (
            {"send": lambda self: http("POST", f"{self.url}/v1/traces", {"resourceSpans": 3})},
            "no OTLP export",
        ),
        (as_spans("withheld", "lk.function_tool.output"), "has no arguments"),
    ],
)
def test_reports_that_cannot_be_trusted_leave_the_call_unscored(reporting, members, reason):
    assert reason in reporting({"report_seconds": 0}, **members)[0].unscored


def test_reports_of_different_tools_may_share_an_id(reporting):
    def send(self):
        rows = [{"tool": tool, "arguments": arguments, "id": "1"} for tool, arguments, *_ in self.made]
        http("POST", f"{self.url}/reports", rows + rows)

    _, log = reporting(send=send)
    assert [use.request.tool for use in log.tool_uses("agent")] == ["getBooking", "cancelBooking"]


def test_a_report_is_left_out_only_for_a_request_that_the_proxy_saw(reporting, workshop):
    def base_url(self):
        self.url, self.made = self.call.tools_url, []
        return self.call.backend_url

    def note(self, tool, *rest):
        self.made.append((tool, *rest))
        if tool == "cancel_booking":
            http("POST", f"{workshop.url}/api/bookings/70692/cancel")
            self.made.append((tool, {"booking_number": "70692"}, *rest[1:]))

    card, log = reporting(base_url=base_url, note=note)
    writes = {
        use.request.arguments["booking_number"]: use.request.call
        for use in log.tool_uses()
        if use.request.write
    }
    assert (writes, len(log.tool_uses()), card.passed) == (
        {"48213": "proxied-2", "70692": "reported-1"},
        3,
        False,
    )
