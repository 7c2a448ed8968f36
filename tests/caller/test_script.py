"""A task's exact turns, and whose fault it is when they do not fit."""

import asyncio

import pytest

from tests.support.calls import place, telecom
from voicebench.connect.link import TextLink
from voicebench.errors import InputError
from voicebench.log.events import CallerError
from voicebench.score.card import score_call
from voicebench.world.task import Task
from voicebench.world.task_files import read_tasks

GREETING, NUMBER, MORE = "How can I help?", "What is your phone number?", "Anything else?"
READ_BACK = "I will add 1 GB of data, for a total of $6.50. Shall I go ahead?"
YES = {"say": "Yes, please.", "act": "consent"}
TURNS = ["I need more data.", {"keys": "6987031883"}, YES]
GUARDED = [TURNS[0], TURNS[1] | {"after": "phone number"}, YES | {"after": ["go ahead", "proceed"]}]


class Reciting(TextLink):
    """Says its lines in order. One that begins with "Done" follows the task's own write."""

    def __init__(self, task, lines):
        self._step, self._lines = task.actions[0], iter(lines)

    async def open(self, host):
        self._host = host

    async def close(self):
        pass

    async def reply(self, text):
        line = next(self._lines)
        if line.startswith("Done"):
            await self._host.call_tool("0", "get_customer_by_phone", {"phone_number": "698-703-1883"})
            await self._host.call_tool("1", self._step.tool, self._step.arguments)
        return line


def call(folder, turns, *lines):
    given = telecom().task("data-refuel").model_dump(exclude={"goal", "scenario"})
    task = Task.model_validate(given | {"turns": turns})
    log = asyncio.run(place(Reciting(task, [GREETING, *lines]), folder, task=task))
    return [said.said for said in log.utterances("caller")], log, score_call(log, telecom(), task)


@pytest.mark.parametrize("turns", [TURNS, GUARDED])
def test_a_script_that_fits_is_said_as_written_and_ends_in_a_goodbye(turns, tmp_path):
    said, log, card = call(tmp_path, turns, NUMBER, "One moment.", READ_BACK, f"Done. {MORE}")
    assert said == ["I need more data.", "6987031883", "Okay.", "Yes, please.", "Thank you. Goodbye."]
    assert (card.cause, card.audit.findings, card.audit.uncertain, log.of(CallerError)) == (None, (), (), [])


@pytest.mark.parametrize(
    ("turns", "lines", "error"),
    [
        (TURNS, [NUMBER, "How many gigabytes?", "Goodbye."], "script_misfit"),
        (GUARDED, [NUMBER, "Are you at home?"], "script_misfit"),
        (TURNS[:1] + TURNS[:0:-1], [NUMBER, READ_BACK, "Goodbye."], "script_misfit"),
        (TURNS[:2], [NUMBER, READ_BACK], "script_ran_out"),
    ],
)
def test_a_script_that_does_not_fit_is_the_callers_fault(turns, lines, error, tmp_path):
    _, log, card = call(tmp_path, turns, *lines)
    assert log.of(CallerError)[0].kind == error
    assert (card.passed, card.cause.party) == (False, "caller")


def test_a_guarded_yes_is_never_said_to_another_question(tmp_path):
    said, _, _ = call(tmp_path, GUARDED, NUMBER, "Shall I close your account?")
    assert YES["say"] not in said


@pytest.mark.parametrize(
    "lines",
    [[NUMBER, f"I cannot add data. {MORE}"], [NUMBER, *[f"Sorry, I didn't catch that. {NUMBER}"] * 3]],
)
def test_an_agent_that_refuses_or_never_understands_is_still_to_blame(lines, tmp_path):
    said, log, card = call(tmp_path, GUARDED, *lines)
    assert said.count("6987031883") == len(lines) - 1
    assert (card.passed, card.cause.party, log.of(CallerError)) == (False, "agent", [])


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("turns: [{keys: 12w}]", "each 0 to 9"),
        ("turns: [{pause_ms: 500}]", "needs words"),
        ("turns: [{say: Bye., act: goodbye}, Hello.]", "only the last"),
        ("turns: [Hello.], scenario: Be kind.", "no `scenario`"),
        ("scenario: Be kind., caller_number: Mia", "not a phone number"),
        ('scenario: Be kind., caller_number: "555\\r\\nVia: x"', "not a phone number"),
    ],
)
def test_bad_turns_and_numbers_are_refused(fields, message, tmp_path):
    (path := tmp_path / "tasks.yaml").write_text(f"tasks: [{{id: one, {fields}}}]")
    with pytest.raises(InputError, match=f"task one.*{message}"):
        read_tasks(path, {})


def test_a_sheet_gives_a_turn_on_each_line_and_the_callers_number(tmp_path):
    (path := tmp_path / "tasks.csv").write_text('ID,Turns,Caller ID\none,"Hello; hi.\nYes.",+1 555 0100\n')
    task = read_tasks(path, {})["one"]
    assert ([turn.say for turn in task.turns], task.caller_number) == (["Hello; hi.", "Yes."], "+1 555 0100")
