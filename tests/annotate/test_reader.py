import asyncio
import json
from dataclasses import replace

import pytest

from tests.support.chat_mock import chat_server, closing_after, refusal
from tests.support.reader_mock import informs, lines, marking, numbered
from tests.support.screenplay import Screenplay
from voicebench.annotate.reader import read_call
from voicebench.annotate.readings import load_readings, subjects_of, turns_to_read
from voicebench.errors import InputError
from voicebench.language import prompt
from voicebench.language.values.typed import Money
from voicebench.log.events import Detail, Write

BORROW = Write("borrow", ("borrow",), (Detail("title", "text", "Secret Title"),), needs_consent=True)


def talk(count):
    play = Screenplay(text=True)
    for number in range(count):
        (play.caller if number % 2 else play.agent)(f"Turn {number}.")
    return play.end().log


def read(folder, log, script, declared=()):
    """The readings that are stored afterwards, the error, and the requests."""
    turns, subjects = turns_to_read(log), subjects_of(log, declared)
    with chat_server(reader=script) as server:
        client = server.client("reader")
        asyncio.run(closing_after(client, read_call(client, folder, turns, subjects)))
    markup = load_readings(folder).markup_by("reader", prompt.VERSION)
    return markup.readings(turns, subjects), markup.error, server.requests


def test_every_turn_with_words_is_read_in_order_of_time_and_stored_by_seq(tmp_path):
    play = Screenplay().agent("It is $4 a week, in secret.", cut_before="secret")
    play.caller("Mm-hmm.", "backchannel").caller("Down, Rex!", "aside").caller("Ahem.", "tic").caller("")
    play.caller("Yes.", "consent").agent("Hello?", after=-1000)
    moves = marking(
        lambda words: [{"act": "inform", "values": [["$4", "proposed"]], "made_up": float("nan")}]
    )
    readings, error, [request] = read(tmp_path, play.end().log, moves)
    assert list(numbered(request).values()) == ["It is $4 a week, in secret.", "Hello?", "Yes."]
    assert (list(readings), error) == ([1, 7, 6], None)
    assert readings[1].moves[0].mentions[0].value == Money(4, "USD")


def test_in_text_a_message_that_was_never_delivered_is_skipped():
    log = Screenplay(text=True).agent("Let me look.", cut_before="Let").agent("Found it.").end().log
    assert [turn.said for turn in turns_to_read(log)] == ["Found it."]


def test_a_reader_sees_the_names_of_writes_and_no_argument_or_result(tmp_path):
    log = Screenplay().agent("Done.").write(BORROW, result="Hidden result").end().log
    declared = [replace(BORROW, tool="renew", action=("renew",))]
    *_, [request] = read(tmp_path, log, informs, declared)
    assert "- renew: renew\n- borrow: borrow" in request["messages"][0]["content"]
    assert "Secret" not in json.dumps(request) and "Hidden" not in json.dumps(request)
    assert not any(write.details for write in subjects_of(log, declared).writes)


@pytest.mark.parametrize(("count", "sizes"), [(0, []), (24, [24]), (25, [13, 12]), (50, [17, 17, 16])])
def test_a_long_call_goes_in_batches_with_the_earlier_turns_as_history(tmp_path, count, sizes):
    readings, _, requests = read(tmp_path, talk(count), informs)
    requests.sort(key=lambda request: len(lines(request)))
    assert [len(numbered(request)) for request in requests] == sizes
    assert all(len(lines(request)) == max(numbered(request)) for request in requests)
    assert (len(readings), len(load_readings(tmp_path).usage)) == (count, len(sizes))


def test_requests_are_the_same_every_time(tmp_path):
    (tmp_path / "again").mkdir()
    assert read(tmp_path, talk(5), informs)[2] == read(tmp_path / "again", talk(5), informs)[2]


def test_nothing_is_asked_twice_until_the_prompt_changes(tmp_path, monkeypatch):
    read(tmp_path, talk(3), informs)
    assert read(tmp_path, talk(3), informs)[2] == []
    monkeypatch.setattr(prompt, "VERSION", prompt.VERSION + 1)
    assert len(read(tmp_path, talk(3), informs)[2]) == 1
    assert [len(markup.turns) for markup in load_readings(tmp_path).readers] == [3, 3]


def test_only_the_malformed_turns_are_asked_for_again(tmp_path):
    slips = marking(
        lambda words: [{"act": "hum" if words in ("Turn 1.", "Turn 2.", "Turn 4.") else "inform"}]
    )
    script = lambda request: (slips if len(numbered(request)) == 6 else informs)(request)  # noqa: E731
    readings, error, (_, *again) = read(tmp_path, talk(6), script)
    assert sorted(list(numbered(request)) for request in again) == [[2, 3], [5]]
    assert (len(readings), error) == (6, None)


def test_each_try_after_a_malformed_answer_is_a_new_request(tmp_path):
    readings, error, first = read(tmp_path, talk(3), ["I would rather not."])
    assert (readings, error) == ({}, "reader gave a malformed answer.")
    later = read(tmp_path, talk(3), ["{}"])[2]
    assert len({json.dumps(request) for request in first + later}) == len(first + later) == 4


def test_a_batch_that_fails_leaves_the_others_and_is_made_later(tmp_path):
    script = lambda request: informs(request) if 1 in numbered(request) else refusal(403, "Busy.")  # noqa: E731
    readings, error, requests = read(tmp_path, talk(30), script)
    assert (len(readings), error, len(requests)) == (15, "The server of reader answered 403: Busy.", 2)
    readings, error, [request] = read(tmp_path, talk(30), informs)
    assert (len(readings), error) == (30, None)
    assert request in requests


def test_a_damaged_file_is_named_and_a_newer_one_is_refused(tmp_path, capsys):
    (tmp_path / "readings.json").write_text('{"format": 1, "readers": 3}')
    assert not load_readings(tmp_path).readers
    assert "readings.json is damaged" in capsys.readouterr().err
    (tmp_path / "readings.json").write_text('{"format": 2}')
    with pytest.raises(InputError, match=r"readings\.json: .*Upgrade voicebench"):
        load_readings(tmp_path)
