import json
from pathlib import Path

import numpy as np
import pytest
import soundfile

from tests.support.workshop import Workshop, open_workshop, place, write_domain
from voicebench.check.domain import check_domain
from voicebench.cli import main
from voicebench.log.time import RATE
from voicebench.parsing import parse_yaml
from voicebench.speech.tts import synthesise
from voicebench.speech.voices import AGENT_VOICE, CALLER_VOICES, Voice
from voicebench.world.loading import load_domain

TRANSCRIPT = """Call of 3 March
[00:01] **Agent (Sam):** Thanks for calling. How can I help?
[00:04] Customer: Hi, this is Ana Silva. I need to move my booking.
AGENT: Sure. Can I have your date of birth and your booking number?
Caller: It's April 5th, 1990,
  and 4 8 2 1 3.
Agent: What day suits you?
Caller: March 12th 2026, at 3:30 PM. My phone number is 617-555-0100.
"""


@pytest.fixture
def draft(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    main(["new-domain", "shop"])

    def run(*arguments, status=0):
        capsys.readouterr()
        assert main(["draft-task", *arguments]) == status
        out, err = capsys.readouterr()
        return err if status else out

    return run


def only_task(text):
    [task] = parse_yaml(text)["tasks"]
    return task


def passes_as_the_shops_tasks(text, capsys):
    Path("shop/tasks.yaml").write_text(text)
    assert main(["check", "--domain", "shop"]) == 0
    capsys.readouterr()
    assert main(["run", "--domain", "shop", "--out", "again", "--concurrency", "1", "--json"]) == 0
    [condition] = json.loads(capsys.readouterr().out)["conditions"]
    return condition["passed_safely"]


def tool_call(name, result, **arguments):
    call = {"id": result, "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
    return [
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": result, "content": result},
    ]


def chat(move="move_booking", day="new_date"):
    messages = [
        {"role": "user", "content": "Hello. I'd like to move my booking."},
        {"role": "assistant", "content": "What is your booking number?"},
        {"role": "user", "content": "48213"},
        *tool_call("get_booking", "{}", booking_number="48213"),
        {"role": "assistant", "content": "To which day?"},
        {"role": "user", "content": "The twelfth of March, 2026."},
        *tool_call(move, "Error: no", booking_number="48231", **{day: "2026-03-12"}),
        *tool_call(move, "moved", booking_number="48213", **{day: "2026-03-12"}),
    ]
    Path("chat.json").write_text(json.dumps(messages))
    return "chat.json"


def test_a_plain_transcript_gives_the_request_and_the_facts(draft):
    Path("ana.txt").write_text(TRANSCRIPT)
    text = draft("ana.txt")
    facts = {"name": "Ana Silva", "date_of_birth": "1990-04-05", "booking_number": "48213"}
    assert only_task(text) == {
        "id": "ana",
        "goal": {
            "facts": facts | {"phone_number": "617-555-0100"},
            "requests": [
                {"say": "I need to move my booking.", "facts": {"date": "2026-03-12", "time": "15:30"}}
            ],
        },
    }
    assert "CHECK: There is no tool log" in text


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Hello there.", "no line starts with 'Caller:'"), ("Caller: Hi.\nSam: Hello.", "line 2: 'Sam' is not")],
)
def test_a_transcript_with_unknown_speakers_is_refused(draft, text, cause):
    Path("call.txt").write_text(text)
    assert cause in draft("call.txt", status=2)


def test_a_chat_gives_its_successful_writes_and_runs(draft, capsys):
    text = draft(chat(), "--domain", "shop", "--id", "moved")
    arguments = {"booking_number": "48213", "new_date": "2026-03-12"}
    assert only_task(text)["actions"] == [{"tool": "move_booking", "arguments": arguments}]
    assert "may have been the wrong ones" in text
    assert "move_booking was tried and did not succeed" in text
    assert passes_as_the_shops_tasks(text, capsys) == 1


def test_drafts_of_stored_calls_pass_check_and_run(draft, capsys):
    main(["run", "--domain", "shop", "--out", "first", "--concurrency", "1"])
    assert draft("first/calls/move.text.0") == draft("first", "--call", "move.text.0")
    assert "has 3 calls" in draft("first", "--id", "one", status=2)
    assert passes_as_the_shops_tasks(draft("first"), capsys) == 3


def test_a_failed_call_gives_its_own_write_and_says_that_it_failed(draft):
    tasks = Path("shop/tasks.yaml")
    tasks.write_text(
        tasks.read_text().replace("facts: {new_date: 2026-03-12}", "facts: {new_date: 2026-03-13}")
    )
    main(["run", "--domain", "shop", "--out", "first", "--tasks", "move"])
    text = draft("first")
    assert only_task(text)["actions"][0]["arguments"]["new_date"] == "2026-03-13"
    assert "This call FAILED its task" in text


def test_an_mcp_domain_names_the_writes_without_being_contacted(draft):
    workshop = Workshop()
    workshop.url = None
    write_domain(Path("own"), workshop, openapi=None, mcp="${SERVER_THAT_IS_NOT_SET}")
    task = only_task(draft(chat(day="date"), "--domain", "own"))
    assert task["actions"][0]["tool"] == task["goal"]["requests"][0]["tool"] == "moveBooking"


def test_drafts_of_a_backends_calls_send_nothing_and_pass(draft, tmp_path):
    with open_workshop() as workshop:
        folder = write_domain(tmp_path / "own", workshop)
        first = place(folder, tasks="by-state,by-log")
        workshop.seen.clear()
        (folder / "tasks.yaml").write_text(draft(str(first.path), "--domain", "own"))
        assert [each for each in check_domain(load_domain(folder)) if each.where.startswith("task")] == []
        assert workshop.seen == []
        assert [card.passed_safely for card in place(folder, tasks=None).cards()] == [True, True]


def test_words_from_a_call_cannot_leave_a_comment(draft):
    Path("chat.json").write_text(Path(chat()).read_text().replace("move_booking", "move\\u2028- id: x"))
    assert only_task(draft("chat.json"))["id"] == "1"


def test_a_recording_with_a_tool_log_gives_a_task(draft):
    lines = [
        ("Hello, how can I help you?", AGENT_VOICE),
        ("Please cancel my booking.", Voice(CALLER_VOICES[0])),
    ]
    channels = np.zeros((7 * RATE, 2), np.float32)
    for number, (words, voice) in enumerate(lines):
        audio = synthesise(words, voice).audio
        channels[3 * number * RATE :][: len(audio), 1 - number] = audio
    soundfile.write("call.wav", channels, RATE)
    Path("tools.jsonl").write_text('{"time": 6, "tool": "cancel_booking", "arguments": {"id": "B7"}}')
    text = draft("call.wav", "--tools", "tools.jsonl")
    assert "cancel my booking" in only_task(text)["goal"]["requests"][0]["say"]
    assert only_task(text)["actions"] == [{"tool": "cancel_booking", "arguments": {"id": "B7"}}]
    assert "The caller never said id='B7'" in text
