import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.timed_calls import call, caller, heard
from voicebench.files import adapter
from voicebench.score.asr import Hearing, hearing, pool


def texts(result):
    return [(pair.said, pair.heard) for pair in result.pairs]


def test_without_reports_there_is_nothing_to_measure():
    assert hearing(call(caller(0, 1))) is None
    assert hearing(call(caller(0, 1), heard(2, "Some words."), clock="text")) is None


@pytest.mark.parametrize(
    ("said", "report", "errors", "missed", "material"),
    [
        ("It's 555-123-2002.", "it is five five five, one two three, two zero zero two", 0, (), False),
        ("It's 555-123-2002.", "It's 555-123-2012.", 1, ("555-123-2002",), True),
        ("It's 555-123-2002.", "It's 555-123-20022.", 1, ("555-123-2002",), True),
        ("My number is 555-123-2002.", "Mine number is 555 123 2002", 1, (), False),
        ("Please add 2 GB to it.", "Please add 12 GB to it.", 1, ("2",), True),
        ("I paid $4.50 on March 3rd.", "I pay four dollars and fifty cents on March third", 1, (), False),
        ("I was born on March 3rd, 1985.", "I was born on March 30th, 1985.", 1, ("March 3rd, 1985",), True),
        ("The line is L1002.", "The line is M1002.", 1, ("L1002",), True),
        ("The line is L1002.", "A line is L 1 0 0 2.", 1, (), False),
        ("At 3:30 PM.", "at 330 p.m.", 0, (), False),
        ("At 3:30 PM.", "At 3:30 AM.", 1, ("3:30 PM",), True),
        ("At 3:15 PM.", "At 3.50pm.", 2, ("3:15 PM",), True),
        ("Yes.", "Yeah.", 1, (), False),
        ("No, thank you very much.", "Now, thank you very much.", 1, (), True),
        ("It says that data is off now.", "It says that data is on now.", 1, (), True),
        ("My picture messages fail.", "My pitcher massages fail.", 2, (), True),
    ],
)
def test_one_turn(said, report, errors, missed, material):
    (pair,) = hearing(call(caller(0, 3, said), heard(4, report))).pairs
    assert (pair.errors, pair.entities_missed, pair.material) == (errors, missed, material)
    assert (pair.utterances, pair.reports) == ((2,), (3,))


def test_split_and_merged_turns_cost_nothing():
    result = hearing(
        call(
            caller(0, 5, "It's 555 123 2002."),
            heard(3, "It's 555-123."),
            heard(6, "2002."),
            caller(10, 11, "Yes."),
            caller(11.5, 13, "No, wait a moment."),
            heard(14, "Yes. No, wait a moment."),
        )
    )
    assert [(len(pair.utterances), len(pair.reports)) for pair in result.pairs] == [(1, 2), (2, 1)]
    assert (result.word_error_rate, result.entity_error_rate) == (0, 0)


def test_missed_and_imagined_turns_are_errors():
    result = hearing(
        call(
            heard(1, "Thank you."),
            caller(2, 3, "Add 2 gigabytes."),
            caller(9, 10, "Add 2 gigabytes."),
            heard(11, "Add 2 gigabytes."),
        )
    )
    assert texts(result) == [("", "Thank you."), ("Add 2 gigabytes.", ""), ("Add 2 gigabytes.",) * 2]
    assert [pair.material for pair in result.pairs] == [False, True, False]
    assert (result.word_error_rate, result.entity_error_rate) == (5 / 6, 0.5)


def test_a_reports_own_times_pick_its_turn():
    result = hearing(call(caller(0, 1, "Yes."), caller(3, 4, "Yes."), heard(5, "Yes.", start=0, end=1)))
    assert texts(result) == [("Yes.", "Yes."), ("Yes.", "")]


def test_only_what_was_played_and_meant_for_the_agent_counts():
    result = hearing(
        call(
            caller(0, 1, "Mm-hmm.", act="backchannel"),
            caller(4, 5, "Put that down, Sam.", act="aside"),
            heard(6, "Put that town, Sam."),
            caller(8, 9, "My number is 555", played="My number", cut=True),
            heard(10, "My number"),
            caller(12, 13, "[cough]", act="tic"),
            heard(14, "Yeah."),
            caller(18, 19, "Goodbye.", act="goodbye"),
            until=19.5,
        )
    )
    assert pool([result])["counts"] == {"words": 2, "word_errors": 0, "entities": 0, "entities_missed": 0}
    assert (result.entity_error_rate, [pair.material for pair in result.pairs]) == (
        None,
        [False, False, True],
    )
    assert adapter(Hearing).validate_json(adapter(Hearing).dump_json(result)) == result


PHRASES = st.sampled_from(["yes", "no thanks", "it is 42", "?"])


@given(
    st.lists(st.tuples(st.integers(0, 200), st.integers(1, 60), PHRASES), max_size=6),
    st.lists(st.tuples(st.integers(0, 300), PHRASES), min_size=1, max_size=6),
)
def test_every_turn_and_report_is_in_exactly_one_pair(turns, reports):
    log = call(
        *(caller(at, at + length, text) for at, length, text in turns), *(heard(*one) for one in reports)
    )
    used = [seq for pair in hearing(log).pairs for seq in pair.utterances + pair.reports]
    assert len(used) == len(set(used)) == len(turns) + len(reports)
