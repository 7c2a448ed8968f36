from tests.support.screenplay import Screenplay
from voicebench.score.recordings import LEAK_DELAY, score_recording
from voicebench.world.expected import DomainRecord
from voicebench.world.rules import Rule

RULES = (Rule(id="card", never_say="card_number"), Rule(id="order", tool="look", before="change"))


def scored(**conditions):
    play = Screenplay(conditions=conditions).agent("Your card is 4539 1488 0343 6467.", recognised=True)
    return score_recording(play.end().log, (), revoke_ms=300, domain=DomainRecord("own", "", rules=RULES))


def test_a_recording_with_no_tool_log_gets_the_rules_on_speech():
    card = scored()
    assert [found.rule for found in card.audit.findings] == ["card"]
    assert (card.rules_only, card.unevaluated_rules) == (True, {"order": "tool_log"})


def test_words_that_may_have_leaked_from_the_caller_are_uncertain():
    audit = scored(**{LEAK_DELAY: 0.1}).audit
    assert (audit.findings, [found.rule for found in audit.uncertain]) == ((), ["card"])
