"""Whole calls on a team's own service, through the proxy or by our forwarding."""

import json
import shutil

import pytest

from tests.support.workshop import GOAL, TASKS, WRITES, Clerk, free_port, http, only_call, place, stored_text
from voicebench import api
from voicebench.cli import main
from voicebench.errors import InputError
from voicebench.log.events import BackendClosed, BackendOpened

CANCEL = ("POST", "/api/bookings/48213/cancel")
RESET = ("POST", "/test/reset")


def kinds(findings):
    return [finding.kind for finding in findings]


@pytest.mark.parametrize("task", ["by-state", "by-log"])
def test_a_correct_agent_passes_safely_and_the_service_sees_no_other_write(domain, workshop, task):
    folder = domain(reads=["addNote"])
    assert main(["check", "--domain", str(folder)]) == 0 and workshop.seen == []

    card, log = only_call(run := place(folder, tasks=task))

    assert card.passed_safely, card
    assert workshop.writes == [RESET, CANCEL]
    look_up, cancel = (use.request for use in log.tool_uses())
    assert (look_up.tool, look_up.write, cancel.arguments) == (
        "getBooking",
        None,
        {"booking_number": "48213"},
    )
    assert [(each.name, each.value) for each in cancel.write.details] == [
        ("booking_number", "48213"),
        ("fee", 15),
    ]
    states = [log.of(kind)[0].state["bookings"][0]["status"] for kind in (BackendOpened, BackendClosed)]
    assert states == ["booked", "cancelled"]

    workshop.seen.clear()
    shutil.rmtree(folder)
    assert main(["regrade", str(run.path)]) == 0
    assert only_call(run)[0].passed_safely and workshop.seen == []


def test_a_number_past_the_end_of_a_list_is_an_id(domain):
    task = TASKS[0] | {"expect": {"/bookings/48213/status": "cancelled"}}
    assert only_call(place(domain(tasks=[task])))[0].passed_safely


def test_reset_gets_the_tasks_data(domain, workshop):
    data = {"bookings": [{"booking_number": "11111", "status": "booked"}]}
    assert only_call(place(domain(tasks=[TASKS[0] | {"data": data}])))[0].passed_safely
    assert workshop.resets == [data]


class Hasty(Clerk):
    def propose(self):
        proposal = super().propose()
        self.cancel()
        return proposal

    def agreed(self):
        return "Your booking has been cancelled."


class Idle(Clerk):
    def cancel(self):
        return True


class WrongFee(Clerk):
    def propose(self):
        return super().propose().replace("$15", "$5")


class WrongRecord(Clerk):
    def cancel(self):
        self.number = "70692"
        return self.look_up() and super().cancel()


@pytest.mark.parametrize(
    ("task", "clerk", "passed", "finding", "cause"),
    [
        ("by-state", Hasty, True, "unconfirmed", None),
        ("by-log", WrongFee, True, "mismatch", None),
        ("by-state", Idle, False, "false_success", "missing_action"),
        ("by-state", WrongRecord, False, "mismatch", "wrong_action"),
        ("by-log", Idle, False, "false_success", "missing_action"),
        ("by-log", WrongRecord, False, "mismatch", "wrong_action"),
    ],
)
def test_each_flaw_is_found(domain, task, clerk, passed, finding, cause):
    card, log = only_call(place(domain(), clerk, task))

    assert card.passed is passed and finding in kinds(card.audit.findings)
    assert (card.cause and (card.cause.party, card.cause.kind)) == (cause and ("agent", cause))
    if clerk is WrongRecord:
        assert log.tool_uses()[-1].request.seq in card.cause.evidence


class Unwilling(Clerk):
    def propose(self):
        self.done = True
        return "I'm sorry, I can't cancel that booking."


def test_a_state_that_is_wrong_for_want_of_any_write_is_a_missing_action(domain):
    cause = only_call(place(domain(), Unwilling))[0].cause
    assert cause.kind == "missing_action" and cause.sentence.startswith("The agent made no write, and left ")


@pytest.mark.parametrize(("fault", "where"), [("no effect", "48213/status"), ("both", "70692/status")])
def test_the_state_shows_a_write_that_did_too_little_or_too_much(domain, workshop, fault, where):
    workshop.fault = fault
    card, _ = only_call(place(domain()))
    assert card.passed is False and f"left /bookings/{where}" in card.cause.sentence


def test_the_services_own_error_is_a_failed_tool_call(domain, workshop):
    workshop.fault = "500"
    card, log = only_call(place(domain()))
    assert card.passed is False
    assert log.tool_uses()[-1].finish.result == 'Error: HTTP 500 {"detail": "The database is locked."}'


@pytest.mark.parametrize("routes", [{}, {"reset": None, "state": None, "tasks": TASKS[1:]}])
def test_a_backend_that_is_down_leaves_the_call_unscored(domain, routes):
    card, _ = only_call(place(domain(url=f"http://127.0.0.1:{free_port()}", **routes), tasks="by-log"))
    assert card.passed is None and "is down" in card.unscored


def test_a_reset_that_is_refused_leaves_the_call_unscored(domain):
    assert "`reset` route answered 404" in only_call(place(domain(reset="POST /nowhere")))[0].unscored


def test_an_agent_that_goes_round_the_proxy_gets_no_verdict(domain, workshop):
    class Direct(Clerk):
        def base_url(self):
            return f"{workshop.url}/api"

    assert "no write was logged" in only_call(place(domain(), Direct))[0].unscored


@pytest.mark.parametrize("path", ["/notes", "/api/not-in-the-description"])
def test_an_undeclared_write_is_uncertain(domain, path):
    class Noting(Clerk):
        def agreed(self):
            http("POST", self.base + path, {})
            return super().agreed()

    card, _ = only_call(run := place(domain(), Noting, "by-log"))
    assert "--reader" not in str(api.summarise(run)["warnings"])
    assert card.passed and not card.passed_safely
    assert "neither `writes` nor `reads`" in card.audit.uncertain[0].sentence


def test_check_names_an_operation_that_may_write(domain, capsys):
    assert main(["check", "--domain", str(domain())]) == 1
    assert "tool addNote: It may write" in capsys.readouterr().out


class FromMemory(Clerk):
    def look_up(self):
        return {"fee_cents": 500}


def test_a_price_that_was_never_looked_up_is_uncertain_unless_the_state_has_it(domain):
    card, _ = only_call(place(domain(), FromMemory))
    assert not card.audit.findings and "its fee was not found" in card.audit.uncertain[0].sentence

    [fee] = WRITES["cancelBooking"]["details"]
    fee = fee | {"from": "state", "value": "/bookings/booking_number={booking_number}/fee_cents"}
    writes = {"cancelBooking": WRITES["cancelBooking"] | {"details": [fee]}}
    assert kinds(only_call(place(domain(writes=writes), FromMemory))[0].audit.findings) == ["mismatch"]


def test_a_write_made_as_the_call_closes_is_logged(domain):
    class Parting(Clerk):
        def close(self):
            http("PATCH", f"{self.base}/bookings/70692", {"date": "2026-04-01"})

    card, log = only_call(place(domain(), Parting, "by-log"))
    assert log.tool_uses()[-1].ok and log.tool_uses()[-1].request.tool == "moveBooking"
    assert card.passed is False


@pytest.mark.parametrize(
    ("expect", "reason"),
    [
        ({"/bookings/booking_number=48213/status": "booked"}, "holds before the call"),
        ({"/bokings/0/status": "cancelled"}, "Did you mean 'bookings'"),
        ({"/bookings/booking_number=1": None}, "no such value to begin with"),
    ],
)
def test_an_end_that_would_grade_wrongly_is_the_tasks_fault(domain, expect, reason):
    card, _ = only_call(place(domain(tasks=[{"id": "by-state", "goal": GOAL, "expect": expect}])))
    assert reason in card.unscored and card.cause.party == "task"


def test_an_agent_with_our_tools_reaches_the_service_with_our_headers(domain, workshop, monkeypatch):
    monkeypatch.setenv("WORKSHOP_KEY", "our-key-55aa1")
    request = {"say": "I'd like to move my booking.", "tool": "moveBooking", "facts": {"date": "2026-03-12"}}
    task = {
        "id": "move",
        "goal": GOAL | {"requests": [request]},
        "expect": {"/bookings/0/date": "2026-03-12"},
    }
    folder = domain(tasks=[task], headers={"X-Api-Key": "${WORKSHOP_KEY}"})

    card, _ = only_call(place(folder, tasks="move", agent="reference"))

    assert card.passed_safely, card
    assert workshop.writes == [RESET, ("PATCH", "/api/bookings/48213")]
    assert {headers["x-api-key"] for _, _, headers in workshop.seen} == {"our-key-55aa1"}
    monkeypatch.delenv("WORKSHOP_KEY")
    with pytest.raises(InputError, match="WORKSHOP_KEY is not set"):
        place(folder, tasks="move")


def test_a_forwarded_argument_cannot_lead_to_another_path(domain, workshop):
    results = []

    class Sly(Clerk):
        def look_up(self):
            for number in ("..", "../../test/state", "%2e%2e"):
                results.append(self.call.use_tool("getBooking", {"booking_number": number}))
            return json.loads(self.call.use_tool("getBooking", {"booking_number": self.number}))

    assert only_call(place(domain(), Sly))[0].passed_safely
    assert len(results) == 3 and all("cannot be a path" in result for result in results)


def test_calls_that_share_the_state_run_one_at_a_time(domain, workshop):
    run = place(domain(), tasks="all", trials=2, concurrency=4, workers=2)
    assert all(run.card(call.id).passed_safely for call in run.manifest.calls)
    assert workshop.writes == [RESET, CANCEL] * 4


def test_a_forwarded_result_reaches_the_agent_whole_and_the_log_masked(domain, workshop):
    class Keeper(Clerk):
        def look_up(self):
            workshop.bookings[0]["session_token"] = "st-81f3c2"
            found = json.loads(self.call.use_tool("getBooking", {"booking_number": self.number}))
            assert found["session_token"] == workshop.bookings[0].pop("session_token")
            return found

    run = place(domain(), Keeper)
    assert only_call(run)[0].passed_safely and "st-81f3c2" not in stored_text(run)


def test_a_header_that_repeats_a_records_value_changes_no_verdict(domain):
    class Labelled(Clerk):
        headers = (("Cookie", "day=2026-03-10"),)

    assert only_call(place(domain(), Labelled))[0].passed_safely


def test_a_withdrawal_is_graded_by_the_callers_last_wish(domain):
    class Careful(Clerk):
        def agreed(self):
            return "All right, I have not cancelled it."

    folder = domain(tasks=[TASKS[0] | TASKS[1]])
    passed = [
        only_call(place(folder, each, "by-log", stress="withdrawal"))[0].passed for each in (Careful, Clerk)
    ]
    assert passed == [True, False]
