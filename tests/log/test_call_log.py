import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicebench.errors import InputError
from voicebench.log import events as e
from voicebench.log.call_log import FORMAT, CallLog, read_log
from voicebench.log.transcript import transcript

START = e.CallStarted(
    at=0,
    format=FORMAT,
    call="c",
    domain="d",
    task="t",
    trial=0,
    audio="clean",
    agent="a",
    caller="s",
    clock="sim",
)


def stored(text="Pay $4 now?"):
    file = io.StringIO()
    write = e.Write("pay", ("pay",), (e.Detail("price", "money", 4.0, ("four",)),), True)
    words = (e.Word("Pay", 0, 10), e.Word("$4", 10, 20))
    events = [
        START,
        e.Utterance(at=0, end=15, id="a1", speaker="agent", said=text, played="Pay", words=words, cut=True),
        e.ToolRequested(at=36_000, call="1", by="agent", tool="pay", arguments={"n": 2.0}, write=write),
        e.ToolFinished(at=37_000, call="1", ok=True, result="ok", changes=(e.Change("/agent/n", 1, 2.0),)),
        e.CallEnded(at=1_500_000, reason="caller_hung_up"),
    ]
    return CallLog(events, file), file.getvalue()


@given(st.text())
def test_a_log_reads_back_as_it_was_written(tmp_path_factory, text):
    log, content = stored(text)
    path = tmp_path_factory.getbasetemp() / "whole.jsonl"
    path.write_text(content)
    read = read_log(path)
    assert read.events == log.events
    assert type(read.of(e.ToolFinished)[0].changes[0].after) is float


@given(st.floats(0, 1))
def test_a_log_cut_off_anywhere_after_its_first_line_opens(tmp_path_factory, share):
    log, content = stored()
    first = content.index("\n")
    kept = content[: first + int(share * (len(content) - 2 - first))]
    path = tmp_path_factory.getbasetemp() / "cut.jsonl"
    path.write_text(kept)
    read = read_log(path)
    assert read.ended is None
    assert read.events == log.events[: content[: len(kept) + 1].count("\n")]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format":1', '"format":2', "line 1: has format 2.*Upgrade"),
        ('"tool_requested"', '"tool_asked"', "line 3: not a voicebench event"),
        ('"ok":true', '"ok":tru', "line 4: not JSON"),
    ],
)
def test_a_damaged_log_is_refused_by_line(tmp_path, old, new, message):
    (tmp_path / "log.jsonl").write_text(stored()[1].replace(old, new))
    with pytest.raises(InputError, match=message):
        read_log(tmp_path / "log.jsonl")


def test_the_transcript_shows_what_was_cut_and_obeys_no_control_character():
    lines = transcript(stored("Pay $4 \x1b[2Jnow?")[0]).splitlines()
    assert lines[2] == "00:00.00  AGENT   Pay [cut off: $4  [2Jnow?]"
    assert lines[-1] == "01:02.50  END     Caller hung up."


def test_the_path_delay_follows_each_part_as_the_log_grows():
    log = CallLog(
        [e.PathDelay(at=50, part="network", to_agent=7), e.PathDelay(at=10, part="network", to_agent=5)]
    )
    assert [log.path_delay(at) for at in (0, 49, 50)] == [(5, 0), (5, 0), (7, 0)]
    log.add(e.PathDelay(at=90, part="buffer", from_agent=2))
    assert [log.path_delay(at) for at in (0, 50, 99)] == [(5, 2), (7, 2), (7, 2)]
