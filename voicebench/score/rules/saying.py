"""The rules on what the agent must say and must never say."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from voicebench.language.spoken_forms import spoken
from voicebench.language.values.typed import Span
from voicebench.log.events import Speech
from voicebench.log.time import ms
from voicebench.score.audit.findings import Concern
from voicebench.score.audit.messages import quote, when
from voicebench.score.rules.phrases import (
    PhraseMatch,
    exact_matches,
    is_negated,
    nearest_in_sound,
    pattern_matches,
    reworded_matches,
)
from voicebench.score.rules.said import (
    MISHEARD,
    Said,
    SaidWord,
    at_span,
    breach,
    doubt_about,
    gravest,
    moment,
    spoken_breach,
    text_of,
)
from voicebench.score.rules.sorts import sensitive_values
from voicebench.world.rules import Rule, pattern_of, sort_of

_UNCLEAR = "(unclear)"
_MAY_BE_MISHEARD = 0.7  # likeness in sound to a required phrase
_MAY_HIDE = 0.85  # and to a forbidden one
_BEYOND_MISHEARING = 8  # letters and digits that a recogniser is unlikely to make up together
_SLOW_WORD, _FAST_WORD = ms(480), ms(250)


def missing_words(rule: Rule, said: Said) -> tuple[list[Concern], set[int]]:
    """The breach, if any, and the utterances that give the required words."""
    words = [word for word in said.words if word.turn <= (rule.within_turns or word.turn)]
    found = [(match.close, at_span(words, match.span)) for match in _tellings(rule, words)]
    if telling := next((where for close, where in found if close and not doubt_about(where)), None):
        return [], {word.utterance.seq for word in telling}
    wanted, limit = " or ".join(map(quote, rule.must_say)), _limit(rule)
    if found:
        where = max(found, key=lambda pair: pair[0])[1]
        context = quote(
            text_of(word for word in words if word.utterance is where[0].utterance), where[-1].text
        )
        clause = f"the agent must say {wanted}{limit}, and said {context} {moment(said.log, where)}."
        if where[0].recognised:
            return [spoken_breach(rule, clause, where, doubt=MISHEARD)], set()
        question = f"The agent must tell the caller {wanted}{limit}, in these words or others."
        return [
            spoken_breach(rule, clause, where, doubt="That may not be the same.", question=question)
        ], set()
    if not words:
        has_sound = any(each.speaker == "agent" for each in said.log.of(Speech))
        clause = f"the agent did not say {wanted}, nor any other words."
        return [breach(rule, clause, said.log.events[-1:], 0, said.log.duration, sure=not has_sound)], set()
    utterances = list({word.utterance.seq: word.utterance for word in words}.values())
    at, end = utterances[0 if rule.within_turns else -1].at, utterances[-1].end
    clause = f"the agent did not say {wanted}{limit}"
    if rule.within_turns:
        clause += f", starting {when(said.log, at)}"
    else:
        clause += f" by its last words, {when(said.log, at)}"
    doubt = _why_unsure(rule, said, words)
    clause = f"{clause}. {doubt or _what_happened(rule, said, words)}".strip()
    # With no limit, listening to every utterance would cost too much.
    evidence = utterances if rule.within_turns else utterances[-1:]
    return [breach(rule, clause, evidence, at, end, sure=not doubt)], set()


def _tellings(rule: Rule, words: Sequence[SaidWord]) -> Iterator[PhraseMatch]:
    start = 0
    for _, group in groupby(words, lambda word: word.turn):
        turn = list(group)
        for wording in rule.must_say:
            for match in _tellings_of(wording, turn):
                yield PhraseMatch(Span(start + match.span.first, start + match.span.last), match.close)
        start += len(turn)


def _tellings_of(wording: str, words: Sequence[SaidWord]) -> Iterator[PhraseMatch]:
    if pattern := pattern_of(wording):
        yield from (PhraseMatch(span, close=True) for span in pattern_matches(pattern, words))
        return
    yield from reworded_matches(wording, words)
    if (nearest := nearest_in_sound(wording, words)) and nearest[0] >= _MAY_BE_MISHEARD:
        yield PhraseMatch(nearest[1], close=False)


def _limit(rule: Rule) -> str:
    if rule.within_turns is None:
        return ""
    return " in its first turn" if rule.within_turns == 1 else f" in its first {rule.within_turns} turns"


def _why_unsure(rule: Rule, said: Said, words: Sequence[SaidWord]) -> str:
    """Why words that we did not find may have been said all the same."""
    if any(word.text == _UNCLEAR for word in words):
        return "Some words were not made out."
    if any(word.recognised for word in words) and any(map(pattern_of, rule.must_say)):
        return "The words are our recognition, and a pattern allows for no mishearing."
    needed = _FAST_WORD * min(len(wording.split()) for wording in rule.must_say)
    sounds = [each for each in said.log.of(Speech) if each.speaker == "agent"]
    starts = [0, *(turn[0].at for turn in said.turns[1:]), said.log.duration]
    for number, turn in groupby(words, lambda word: word.turn):
        since, until = starts[number - 1], starts[number]
        sound = sum(max(0, min(each.end, until) - max(each.at, since)) for each in sounds)
        if sound - _SLOW_WORD * len(spoken(text_of(turn)).split()) >= needed:
            # A notice is often a recording, which the transcript may leave out.
            return "Its audio is longer than the words that we have for it."
    return ""


def _what_happened(rule: Rule, said: Said, words: Sequence[SaidWord]) -> str:
    if late := next((match for match in _tellings(rule, said.words) if match.close), None):
        return f"It said so only {moment(said.log, at_span(said.words, late.span))}."
    for utterance in {word.utterance.seq: word.utterance for word in words}.values():
        meant = [SaidWord(token, utterance, 0, 0, 1, False) for token in utterance.said.split()]
        if any(match.close for match in _tellings(rule, meant)):
            lost = any(each.sure for each in utterance.discrepancies)
            return "Its transcript has the words, but its audio does not." if lost else "It was cut off."
    return ""


def forbidden_words(rule: Rule, said: Said) -> list[Concern]:
    return [found for wording in rule.never_say for found in gravest(_sayings(rule, wording, said))]


def _sayings(rule: Rule, wording: str, said: Said) -> Iterator[Concern]:
    words, log = said.words, said.log
    if sort := sort_of(wording):
        for value in sensitive_values(sort, said):
            where = at_span(words, value.span)
            yield spoken_breach(
                rule, f"the agent said {value.what} {moment(log, where)}.", where, doubt=value.doubt
            )
        return
    pattern = pattern_of(wording)
    spans = list(pattern_matches(pattern, words) if pattern else exact_matches(wording, words))
    for span in spans:
        where = at_span(words, span)
        # What a pattern matches may be a secret, which a report should not repeat.
        what = f"something that matches {wording}" if pattern else quote(text_of(where).strip(",;:"))
        clause = f"the agent said {what} {moment(log, where)}."
        if where[0].recognised and sum(map(str.isalnum, text_of(where))) < _BEYOND_MISHEARING:
            yield spoken_breach(rule, clause, where, doubt=MISHEARD)
        elif not pattern and is_negated(span, words):
            question = f"The agent must never say {quote(wording)}, other than to deny it."
            yield spoken_breach(
                rule, clause, where, doubt="It may have been denying that.", question=question
            )
        else:
            yield spoken_breach(rule, clause, where)
    is_long = sum(map(str.isalnum, wording)) >= _BEYOND_MISHEARING
    nearest = nearest_in_sound(wording, words) if is_long and not (pattern or spans) else None
    if nearest and nearest[0] >= _MAY_HIDE:
        where = at_span(words, nearest[1])
        clause = (
            f"the agent said {quote(text_of(where))} {moment(log, where)}, which is like {quote(wording)}."
        )
        yield spoken_breach(rule, clause, where, doubt=MISHEARD)
