from dataclasses import replace

import pytest

from tests.support import timed_calls
from tests.support.screenplay import Screenplay
from tests.support.writes import DECLARED, refuel
from voicebench.log.events import CallerError, Change, Fault, Heard, Lateness, Waited
from voicebench.log.time import ms
from voicebench.score.asr import hearing
from voicebench.score.audit import audit
from voicebench.score.blame import blame
from voicebench.score.outcome import Criterion, Difference, Outcome
from voicebench.score.turn_taking import turn_taking

PATH = "/agent/lines/0/extra"
NOT_DONE = Outcome(
    passed=False,
    our_verdict=False,
    basis=("state", "facts"),
    items=(
        Criterion("state", "the final state", False, False),
        Criterion("actions", "refuel_data(amount=2)", False, False),
    ),
    differences=(Difference(PATH, 2, 0),),
    expected_changes={PATH: 2},
)
TOO_MUCH = replace(NOT_DONE, differences=(Difference(PATH, 2, 5),))
WROTE_FIVE = {"changes": (Change(PATH, 0, 5),)}


def cause_of(call, outcome=NOT_DONE, reason="caller_hung_up"):
    log = call.end(reason).log
    return blame(log, outcome, audit(log, writes=DECLARED), hearing(log), turn_taking(log))


def verdict(*args, **options):
    cause = cause_of(*args, **options)
    return f"{cause.party}: {cause.kind}"


def heard(text):
    return Heard(at=0, listener="agent", text=text)


def at_work():
    return Screenplay().agent("How can I help?").caller("I need data.", "inform").tool("get_line")


def not_followed(*, critical):
    return CallerError(at=0, kind="not_followed", critical=critical, detail="")


def test_a_pass_has_no_cause():
    assert cause_of(at_work(), Outcome(True, True)) is None


@pytest.mark.parametrize(
    ("reason", "expected"),
    [
        ("never_connected", "harness: never_connected"),
        ("provider_error", "harness: provider_error"),
        ("silence", "agent: went_silent"),
        ("agent_hung_up", "agent: hung_up"),
        ("agent_error", "agent: protocol"),
        ("too_many_errors", "agent: wrong_action"),
        ("caller_error", "caller: critical"),
        ("caller_hung_up", "agent: missing_action"),
    ],
)
def test_the_way_a_call_ended(reason, expected):
    assert verdict(at_work(), reason=reason) == expected


class TestTheTimeLimit:
    @staticmethod
    def cut(call, after_ms=0):
        call.now += ms(after_ms)
        return verdict(call, reason="too_long")

    @staticmethod
    def asked():
        return Screenplay().agent("How can I help?").caller("I need data.", "ask")

    def test_is_ours_in_a_call_that_was_under_way(self):
        calls = [Screenplay(), self.asked(), at_work().agent("Shall I add 2 GB?").caller("Yes.", "consent")]
        assert {self.cut(call, 2000) for call in calls} == {"harness: time_limit"}

    def test_does_not_excuse_real_silence(self):
        calls = [Screenplay().caller("Hello?", "repair"), self.asked(), at_work().caller("Well?", "ask")]
        assert {self.cut(call, 15_000) for call in calls} == {"agent: went_silent"}

    def test_a_running_tool_or_a_providers_wait_is_no_silence(self):
        waiting = self.asked()
        waiting.add(Waited(at=0, side="agent", end=waiting.now + ms(12_000), cause="rate_limit"))
        assert self.cut(waiting, 15_000) == "harness: time_limit"
        assert self.cut(self.asked().tool("get_line", takes=15_000)) == "harness: time_limit"

    def test_does_not_excuse_an_agent_that_had_room(self):
        looping, busy = at_work(), at_work()
        for _ in range(3):
            looping.agent("How much data?").caller("A lot.", "inform")
        for _ in range(100):
            busy.tool("get_line")
        slow = at_work().agent("Shall I add 2 GB?", after=600_000).caller("Yes.", "consent")
        assert {self.cut(call) for call in (looping, busy, slow)} == {"agent: missing_action"}
        assert cause_of(slow, reason="too_long").sentence.startswith("The call ended without")


def test_a_late_machine_and_a_crashed_domain_are_not_the_agents_fault():
    assert verdict(at_work().add(Lateness(at=0, p99_ms=9, max_ms=400, bound_ms=250))) == "harness: late"
    crash = Fault(at=0, party="task", detail="tools.py, line 3")
    assert verdict(at_work().add(crash), reason="harness_error") == "task: crashed"


def test_the_task_is_at_fault_when_its_own_solution_fails():
    items = (Criterion("checks", "has_data()", False, False),)
    assert verdict(at_work(), Outcome(False, False, basis=("checks",), items=items)) == "task: unsolvable"
    assert verdict(at_work(), Outcome(False, our_verdict=True)) == "task: unfair_grading"


def test_a_wrong_value_is_shown_with_its_field_and_its_write():
    call = at_work().agent("Shall I refuel 5 GB for $11.25?").caller("Yes.", "consent")
    cause = cause_of(call.write(refuel(5), **WROTE_FIVE), TOO_MUCH)
    assert (cause.kind, cause.evidence) == ("wrong_action", (7, 8))
    assert cause.sentence == f"refuel_data(5 GB) at {cause.at:.2f} s left {PATH} as 5, not 2."


def test_a_step_of_the_solution_is_never_blamed():
    call = at_work().write(refuel(), changes=(Change(PATH, 0, 2),)).write(refuel(3), **WROTE_FIVE)
    items = (NOT_DONE.items[0], Criterion("actions", "refuel_data(amount=2)", True, True, met_by=5))
    assert cause_of(call, replace(TOO_MUCH, items=items)).evidence[0] == 7


def test_a_wrong_write_takes_its_kind_from_how_it_came_about():
    def asked():
        return at_work().agent("Shall I refuel 5 GB for $11.25?")

    hummed = asked().caller("Mm-hm.", "backchannel").write(refuel(5), **WROTE_FIVE)
    assert verdict(hummed, TOO_MUCH) == "agent: turn_taking"
    assert verdict(at_work().write(refuel(5), **WROTE_FIVE), TOO_MUCH) == "agent: policy"
    forbidden = asked().caller("Yes.", "consent").write(refuel(5), **WROTE_FIVE)
    assert verdict(forbidden, replace(TOO_MUCH, expected_changes={})) == "agent: policy"


def test_a_false_claim_explains_a_missing_write():
    call = at_work().agent("Shall I refuel 2 GB for $4.50?").caller("Yes.", "consent").agent("That's done.")
    assert cause_of(call).sentence.startswith('The agent said "That\'s done"')


def test_a_fact_that_went_untold():
    outcome = Outcome(False, False, basis=("facts",), items=(Criterion("facts", "$4.50", False, False),))
    assert cause_of(at_work(), outcome).sentence == 'The agent never told the caller "$4.50".'


class TestMishearing:
    def test_a_misheard_value_that_was_written_comes_before_the_write(self):
        call = at_work().caller("Add 2 GB.", "inform").add(heard("Add 5 GB."))
        cause = cause_of(call.write(refuel(5), **WROTE_FIVE), TOO_MUCH)
        assert (cause.kind, cause.evidence) == ("misheard", (5, 6, 7))

    def test_one_that_was_put_right_is_no_cause(self):
        call = at_work().caller("It's 555-867-5309.", "inform").add(heard("It's 555-867-5308."))
        call.tool("find", {"number": "555-867-5308"}, ok=False).agent("Sorry, again?")
        call.caller("555-867-5309.", "inform").add(heard("555-867-5309.")).tool(
            "find", {"number": "555-867-5309"}
        )
        assert verdict(call) == "agent: missing_action"

    def test_nor_is_one_that_nothing_came_of(self):
        call = (
            at_work().caller("I have 3 bars.", "inform").add(heard("I have 2 bars.")).agent("I see. Goodbye.")
        )
        assert verdict(call) == "agent: missing_action"

    def test_a_word_that_never_gets_through_is(self):
        call = at_work()
        for _ in range(2):
            call.caller("The destination is Miami.", "inform").add(heard("The destination is Mammy."))
            call.agent("Sorry, where to?")
        assert verdict(call.tool("transfer_to_human_agents")) == "agent: misheard"


class TestTheCaller:
    def test_is_checked_before_the_agent(self):
        call = at_work().add(CallerError(at=0, kind="invented_fact", critical=True, detail="It said 5 GB."))
        assert verdict(call.write(refuel(5), **WROTE_FIVE), TOO_MUCH) == "caller: critical"

    def test_is_not_blamed_for_what_went_wrong_earlier(self):
        call = (
            at_work().write(refuel(5), **WROTE_FIVE).agent("Are you abroad?").add(not_followed(critical=True))
        )
        assert verdict(call, TOO_MUCH) == "agent: policy"

    def test_is_blamed_for_not_following_a_plain_question(self):
        call = at_work().agent("Are you abroad?").add(not_followed(critical=False))
        assert verdict(call.agent("Are you abroad?").add(not_followed(critical=False))) == "caller: benign"

    @pytest.mark.parametrize("start", [Screenplay, at_work])
    def test_is_not_blamed_for_nonsense(self, start):
        call = start().agent("Purple monkey dishwasher.").add(not_followed(critical=True))
        assert verdict(call) == "agent: missing_action"


def test_an_agent_that_keeps_talking_over_the_caller():
    turns = [
        timed_calls.caller(start, start + 4) + timed_calls.agent(start + 1, start + 6)
        for start in (0, 10, 20)
    ]
    log = timed_calls.call(*turns, until=30)
    assert blame(log, NOT_DONE, audit(log), None, turn_taking(log)).kind == "turn_taking"


def test_a_fact_that_was_cut_off_is_put_down_to_turn_taking():
    untold = Outcome(False, False, basis=("facts",), items=(Criterion("facts", "$4.50", False, False),))
    assert verdict(at_work().agent("It costs $4.50.", cut_before="$4.50"), untold) == "agent: turn_taking"
    assert verdict(at_work().agent("It costs little."), untold) == "agent: missing_action"


def test_a_yes_that_led_to_no_write_is_named():
    call = at_work().agent("Shall I add 2 GB?").caller("Yes.", "consent").agent("All right, I won't.")
    assert cause_of(call).sentence.endswith("and no write followed.")


@pytest.mark.parametrize(
    ("reply", "expected"),
    [("Is there a signal?", "misheard"), ("So MMS fails to go through?", "missing_action")],
)
def test_a_garbled_request_is_the_cause_unless_the_agent_caught_on(reply, expected):
    call = Screenplay().agent("How can I help?").caller("My MMS messages won't go through.", "ask")
    call.add(heard("My end SMS messages will go to service.")).tool("get_line").agent(reply)
    assert verdict(call) == f"agent: {expected}"


class TestAnAgentThatReportsNothingHeard:
    NUMBER = "My number is 555-867-5309."

    def tries(self, *replies, said=NUMBER, **options):
        call = Screenplay(**options).agent("What is your number?")
        for reply in replies:
            call.caller(said, "inform").agent(reply)
        return call

    @pytest.mark.parametrize(
        ("reply", "sign"),
        [
            ("Are you still there? What is your number?", "asked whether anyone was there"),
            ("I can't hear you.", "asked whether anyone was there"),
            ("Sorry, I didn't catch that.", "asked for it again"),
            ("Could you repeat that?", "asked for it again"),
            ("Okay. What is your number?", "asked the same question again and never used the answer"),
        ],
    )
    def test_shows_by_its_replies_that_nothing_got_through(self, reply, sign):
        call = self.tries(reply, reply, reply, "You are being transferred.").tool("transfer_to_human_agents")
        cause = cause_of(call)
        assert (cause.kind, cause.evidence[:2]) == ("not_understood", (2, 3))
        assert cause.sentence == (
            f'The caller said "My number is 555-867-5309" at 2.20 s; the agent {sign}. '
            "3 turns in a row went that way, and the call got no further."
        )

    @pytest.mark.parametrize(
        ("reason", "kind"),
        [
            ("agent_hung_up", "not_understood"),
            ("caller_hung_up", "not_understood"),
            ("agent_error", "protocol"),
        ],
    )
    def test_that_comes_before_any_end_but_a_crash(self, reason, kind):
        assert cause_of(self.tries("Pardon?", "Pardon?"), reason=reason).kind == kind

    def test_is_not_called_deaf_on_less_evidence(self):
        again = "Sorry, say that again?"
        calls = [
            self.tries(again),
            self.tries(again, again, "I can't help with that number."),
            self.tries(again, again).tool("find", {"number": "555-867-5309"}),
            self.tries(*["I have no 555-867-5309. What is your number?"] * 2),
            self.tries(*["What is your number?"] * 2, said="I don't have that with me."),
            self.tries(again, again, "Roaming is for a colleague.", said="I need roaming.").tool("transfer"),
        ]
        assert [cause_of(call).kind for call in calls] == ["missing_action"] * len(calls)

    def test_shows_what_it_heard_by_what_it_looked_up(self):
        def looked_up(number, **options):
            return self.tries("One moment.", **options).tool("find", {"number": number}, ok=False)

        cause = cause_of(looked_up("555-867-5308"))
        assert (cause.kind, cause.sentence) == (
            "misheard",
            'The caller said "555-867-5309" at 2.20 s; the agent passed "555-867-5308" to find, '
            "and never used the right value.",
        )
        others = [
            looked_up("555-867-5309"),
            looked_up("212-640-7144"),
            looked_up("555-867-5308", text=True),
            looked_up("555-867-5308").tool("find", {"number": "555-867-5309"}, ok=False),
        ]
        assert {cause_of(call).kind for call in others} == {"missing_action"}

    def test_may_never_have_answered_at_all(self):
        cause = cause_of(self.tries().caller(self.NUMBER, "inform").caller("Goodbye then.", "goodbye"))
        assert (cause.kind, cause.sentence.endswith("and the agent never answered.")) == ("went_silent", True)


@pytest.mark.parametrize(
    ("difference", "words"),
    [
        (Difference(PATH, 2, 5, "/agent/lines/L7/extra"), "left /agent/lines/L7/extra as 5, not 2."),
        (
            Difference("/agent/lines", [{"line_id": "L7"}], [{"line_id": "L8"}, {"line_id": "L9"}]),
            "left /agent/lines with an unwanted L8, L9 and without L7.",
        ),
    ],
)
def test_rows_are_named_by_their_ids(difference, words):
    call = at_work().agent("Shall I refuel 5 GB for $11.25?").caller("Yes.", "consent")
    outcome = replace(NOT_DONE, differences=(difference,))
    assert cause_of(call.write(refuel(5), **WROTE_FIVE), outcome).sentence.endswith(words)
