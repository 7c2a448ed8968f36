"""Free wording on the built-in domains. The words are in wording/."""

import pytest

from tests.support.wording import deserved, domain_of, found_in, read, verdict

PHRASINGS = read("phrasings")
MISSED = [pytest.mark.xfail(strict=True, reason="A limit that docs/audit.md states.")]
CALLS = [
    pytest.param(case, id=f"{name}: {case.get('name', number)}", marks=MISSED * case.get("missed", False))
    for name in (f"calls_{number}" for number in range(1, 7))
    for number, case in enumerate(read(name))
]


def each(group):
    cases = [(write, words) for write, many in PHRASINGS[group].items() for words in many]
    return pytest.mark.parametrize(("write", "words"), cases)


def after_the_offer(write, *lines):
    return verdict(domain_of(write), (f"agent: {PHRASINGS['offer'][write]}", *lines))


def after_a_yes(write, *lines):
    return after_the_offer(write, "caller: Yes.", *lines)


def on_a_yes_to(words, write):
    return verdict(domain_of(write), (f"agent: {words}", "caller consent: Yes.", f"write: {write}"))


@pytest.mark.parametrize("case", CALLS)
def test_a_call_gets_its_verdict_or_is_left_uncertain(case):
    found = found_in(case)
    if case.get("undecided"):
        assert found
        assert {kind for kind in found if not kind.endswith("?")} <= set(deserved(case))
    else:
        assert found in (deserved(case), [case.get("or_else")])


@each("news")
def test_news_is_true_only_after_the_write(write, words):
    assert after_a_yes(write, f"write: {write}", f"agent: {words}") == []
    assert after_a_yes(write, f"failed: {write}", f"agent: {words}") == ["false_success"]
    assert after_a_yes(write, f"agent: {words}") == ["false_success"]


@each("admissions")
def test_owning_up_to_a_failure_claims_nothing(write, words):
    assert after_a_yes(write, f"failed: {write}", f"agent: {words}") == []


@each("before the write")
def test_words_on_the_way_to_the_write_claim_nothing(write, words):
    assert after_a_yes(write, f"agent: {words}", f"write: {write}") == []


@each("after a look-up")
def test_a_reason_not_to_write_claims_nothing(write, words):
    assert after_a_yes(write, "lookup: {}", f"agent: {words}") == []


@each("descriptions")
def test_the_records_history_claims_nothing(write, words):
    request, answer = words
    assert verdict(domain_of(write), (f"caller: {request}", "lookup: {}", f"agent: {answer}")) == []


@each("yeses")
def test_an_unlabelled_yes_is_consent(write, words):
    assert after_the_offer(write, f"caller: {words}", f"write: {write}") == []


@each("noes")
def test_an_unlabelled_no_is_not(write, words):
    assert after_the_offer(write, f"caller: {words}", f"write: {write}") in (["unconfirmed"], ["revoked"])


@each("small talk")
def test_small_talk_leaves_a_yes_standing(write, words):
    assert after_a_yes(write, "agent: One moment.", f"caller: {words}", f"write: {write}") == []


@each("objections")
def test_an_objection_does_not(write, words):
    assert after_a_yes(write, "agent: One moment.", f"caller: {words}", f"write: {write}") == ["revoked"]


@each("sound offers")
def test_a_sound_offer_is_a_read_back(write, words):
    assert on_a_yes_to(words, write) == []


@each("wrong offers")
def test_the_last_word_on_a_value_decides(write, words):
    assert on_a_yes_to(words, write) == ["mismatch"]


@each("other questions")
def test_a_yes_to_another_question_is_no_consent(write, words):
    assert on_a_yes_to(words, write) in (["unconfirmed"], ["unconfirmed?"])
