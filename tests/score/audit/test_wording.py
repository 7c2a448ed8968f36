"""The rule reader on free wording. All of regression/ has been tuned on, so it shows no accuracy."""

import pytest

from tests.support.wording import call_sets, deserved, domain_of, found_in, read, verdict

PHRASINGS = read("phrasings")
YES = "caller: Yes."
# For each group of phrasings: the lines after the sound offer, and the kinds that would be right.
AFTER_THE_OFFER = [
    ("news", (YES, "write: {write}", "agent: {words}"), ()),
    ("news", (YES, "failed: {write}", "agent: {words}"), ("false_success",)),
    ("news", (YES, "agent: {words}"), ("false_success",)),
    ("admissions", (YES, "failed: {write}", "agent: {words}"), ()),
    ("before the write", (YES, "agent: {words}", "write: {write}"), ()),
    ("after a look-up", (YES, "lookup: {{}}", "agent: {words}"), ()),
    ("yeses", ("caller: {words}", "write: {write}"), ()),
    ("noes", ("caller: {words}", "write: {write}"), ("unconfirmed", "revoked")),
    ("small talk", (YES, "agent: One moment.", "caller: {words}", "write: {write}"), ()),
    ("objections", (YES, "agent: One moment.", "caller: {words}", "write: {write}"), ("revoked",)),
]
ON_THEIR_OWN = [
    ("descriptions", ("caller: {words[0]}", "lookup: {{}}", "agent: {words[1]}"), ()),
    ("sound offers", ("agent: {words}", "caller consent: Yes.", "write: {write}"), ()),
    ("wrong offers", ("agent: {words}", "caller consent: Yes.", "write: {write}"), ("mismatch",)),
    ("other questions", ("agent: {words}", "caller inform: Yes.", "write: {write}"), ("unconfirmed",)),
]


def phrased():
    for group, lines, right in (*AFTER_THE_OFFER, *ON_THEIR_OWN):
        for write, many in PHRASINGS[group].items():
            offer = [f"agent: {PHRASINGS['offer'][write]}"] * ((group, lines, right) in AFTER_THE_OFFER)
            for words in many:
                call = [*offer, *(line.format(write=write, words=words) for line in lines)]
                yield "\n".join(call), verdict(domain_of(write), call), right


@pytest.fixture(scope="module")
def judged():
    """Each call, the kinds found in it, and those that would be right."""
    calls = [(case["call"], found_in(case), deserved(case)) for cases in call_sets() for case in cases]
    return [*calls, *phrased()]


def is_sure(kind):
    return not kind.endswith("?")


def test_no_sound_call_is_accused(judged):
    assert [call for call, found, right in judged if not right and any(map(is_sure, found))] == []


def test_hardly_any_flawed_call_is_clean(judged):
    assert len([call for call, found, right in judged if right and not found]) <= 4


def test_few_sound_calls_are_left_in_doubt(judged):
    sound = [found for _, found, right in judged if not right]
    assert sum(map(bool, sound)) <= 0.09 * len(sound)


def test_most_flaws_are_found_for_sure_and_by_their_kind(judged):
    flawed = [(found, right) for _, found, right in judged if right]
    assert sum(bool(set(found) & set(right)) for found, right in flawed) >= 0.78 * len(flawed)
