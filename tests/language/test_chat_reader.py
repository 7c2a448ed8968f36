import asyncio
import json
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.chat_mock import chat_server, closing_after, refusal
from tests.support.reader_mock import informs, lines
from voicebench.language.chat_reader import ChatReader, reading_from
from voicebench.language.reading import MoveAct, Role, Subjects, Turn
from voicebench.language.values.typed import Code, Money, Span
from voicebench.llm.chat import Chat, Meter
from voicebench.llm.client import ModelError
from voicebench.log.events import Usage, Waited, Write

SUBJECTS = Subjects(writes=(Write("cancel_order", ("cancel",)),))
TEXT = "Thanks, Ada. I will cancel order W123 and waive the $15 fee. Is that okay?"
PROPOSAL = {
    "at": "I will cancel",
    "act": "propose",
    "tool": "cancel_order",
    "values": [["W123", "proposed", "record"], ["$15", "waived"]],
}


def asked(script, turns, history=()):
    events = []
    with chat_server(reader=script) as server:
        client = server.client("reader")
        reader = ChatReader(Chat(client, Meter("reader", events.append)))
        readings = asyncio.run(closing_after(client, reader.read(turns, history, SUBJECTS)))
    return readings, server.requests, events


def test_moves_divide_the_turn_and_values_are_parsed_from_the_text():
    greeting, proposal = reading_from([{"act": "inform"}, PROPOSAL], TEXT, SUBJECTS).moves
    assert (greeting.span, proposal.span, proposal.tool) == (Span(0, 1), Span(2, 14), "cancel_order")
    assert [(each.value, each.role, each.slot) for each in proposal.mentions] == [
        (Code("W123"), "proposed", "record"),
        (Money(15, "USD"), "waived", None),
    ]


def test_a_value_that_is_not_in_the_turn_is_dropped():
    [move] = reading_from([PROPOSAL | {"values": [["$150", "proposed"]]}], TEXT, SUBJECTS).moves
    assert move.mentions == ()


def test_a_value_that_is_said_twice_takes_its_roles_in_order():
    values = [["$15", "rejected"], ["$15", "proposed"]]
    [move] = reading_from([{"act": "propose", "values": values}], "Not $15 each, $15 in all.", SUBJECTS).moves
    assert [(each.span.first, each.role) for each in move.mentions] == [(1, "rejected"), (3, "proposed")]


def test_two_writes_in_one_sentence_share_a_span():
    first, second = reading_from([PROPOSAL, PROPOSAL | {"tool": "other"}], TEXT, SUBJECTS).moves
    assert first.span == second.span


@pytest.mark.parametrize(
    "answer",
    [
        None,
        [],
        "propose",
        {"act": "propose"},
        [{"act": "promise"}],
        [{"act": "propose", "tool": "launch_rocket"}],
        [{"act": "propose", "values": [["$15", "free"]]}],
        [{"act": "propose", "values": ["$15"]}],
        [{"act": "inform"}, {"at": "It is done", "act": "report_done"}],
    ],
)
def test_a_malformed_answer_is_no_reading(answer):
    assert reading_from(answer, TEXT, SUBJECTS) is None


def test_turns_are_numbered_on_from_the_history_and_fail_one_by_one():
    answer = f"Here you are:\n```json\n{json.dumps({'2': [PROPOSAL], '3': 'yes'})}\n```"
    turns = [Turn("agent", TEXT), Turn("caller", 'Yes "please"\nnow')]
    (proposal, yes), [request], _ = asked([answer], turns, [Turn("caller", "Cancel it.")])
    assert ([move.act for move in proposal.moves], yes) == (["propose"], None)
    assert lines(request) == [
        {"caller": "Cancel it."},
        {"turn": 2, "agent": TEXT},
        {"turn": 3, "caller": 'Yes "please"\nnow'},
    ]
    assert "- cancel_order: cancel" in request["messages"][0]["content"]


def test_usage_is_the_readers_and_a_wait_is_on_the_callers_side():
    replies = iter([lambda _: refusal(429, headers={"retry-after-ms": "1"}), informs])
    _, _, (waited, used) = asked(lambda request: next(replies)(request), [Turn("agent", TEXT)])
    assert (type(waited), waited.side, waited.cause) == (Waited, "caller", "rate_limit")
    assert (type(used), used.role, used.input_tokens) == (Usage, "reader", 1000)


def test_a_refusal_raises():
    with pytest.raises(ModelError, match="answered 403"):
        asked([refusal(403)], [Turn("agent", TEXT)])


WORDS = st.sampled_from(
    [
        *TEXT.split(),
        "May",
        "3rd",
        "twelve",
        "hundred",
        "dollars",
        "€",
        "1,5",
        "A",
        "B",
        "-",
        "**",
        "İß",
        "²",
        "٣",
    ]
)
JUNK = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["act", "at", "values"]), inner)
    ),
    max_leaves=5,
)


@settings(max_examples=300)
@given(st.lists(WORDS | st.text(max_size=4), max_size=12), st.data())
def test_any_answer_gives_no_reading_or_one_inside_the_text(words, data):
    text = " ".join(words)
    places = st.integers(0, len(words))
    quotes = st.builds(lambda at, size: " ".join(words[at : at + size]), places, st.integers(1, 3)) | WORDS
    moves = st.fixed_dictionaries(
        {"act": st.sampled_from(get_args(MoveAct))},
        optional={
            "at": quotes,
            "values": st.lists(st.tuples(quotes, st.sampled_from(get_args(Role))), max_size=3),
        },
    )
    assert reading_from(data.draw(JUNK), text, SUBJECTS) is None
    reading = reading_from(data.draw(st.lists(moves, min_size=1, max_size=4)), text, SUBJECTS)
    for move in reading.moves if reading else ():
        for span in (move.span, *(mention.span for mention in move.mentions)):
            assert 0 <= span.first <= span.last < len(text.split())
