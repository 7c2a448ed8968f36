"""What the agent reported hearing, against what the caller's line played."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, pairwise, product
from math import inf
from typing import Any

from rapidfuzz.distance import Levenshtein

from voicebench.language.values import normalised_words
from voicebench.log.call_log import CallLog
from voicebench.log.events import NON_TURN_ACTS, Disfluency, Heard, HearingUnknown, Utterance
from voicebench.log.time import ms
from voicebench.score.entities import Entity, entities_in
from voicebench.score.path_delay import at_agents_end

VERSION = 3

_LATEST_REPORT = ms(30_000)  # after the end of the utterance
_TIME_TO_REPORT = ms(3000)
# How many utterances and how many reports a pair may take: missed, imagined, plain, split and merged.
_SHAPES = ((1, 0), (0, 1), (2, 2), *((1, n) for n in range(1, 9)), *((n, 1) for n in range(2, 5)))
_JOIN_COST = 0.9  # in word errors
_WRONG_TIME_COST = 2
_SYNONYMS = {"yeah": "yes", "yep": "yes", "yup": "yes", "nope": "no", "nah": "no"}
_EXTRA = ("false_start", "self_correction")
_FILLERS = frozenset({"um", "uh", "umm", "er", "erm", "ah"})
_PIVOTS = frozenset(
    {"yes", "no", "not", "never", "off"}
)  # mishearing one of these reverses a sentence's meaning


@dataclass(frozen=True, slots=True)
class HeardPair:
    """No `reports`: the agent missed the turn. No `utterances`: it heard words that nobody said."""

    utterances: tuple[int, ...]  # event numbers, as are `reports`
    reports: tuple[int, ...]
    said: str
    heard: str
    words: int  # this and `errors` are 0 for a backchannel, a cough or an aside
    errors: int
    entities: tuple[str, ...]
    entities_missed: tuple[str, ...]
    material: bool


@dataclass(frozen=True, slots=True)
class Hearing:
    version: int
    word_error_rate: float | None
    entity_error_rate: float | None
    pairs: tuple[HeardPair, ...]


def hearing(log: CallLog) -> Hearing | None:
    """None for a text call, and for an agent that does not report what it hears."""
    reports = [report for report in log.of(Heard) if report.listener == "agent"]
    if log.is_text or not reports:
        return None
    arrived = at_agents_end(log).utterances("caller")
    utterances = [said for said in arrived if said.voiced.strip() or said.act == "tic"]
    unknown = {said.seq for said in untranscribed(log)}
    too_late = log.duration - _TIME_TO_REPORT
    pairs = tuple(
        _compare(said, heard)
        for said, heard in _match(utterances, [report for report in reports if report.text.strip()])
        if (heard or not (_is_incidental(said) or said[0].end > too_late))
        and not any(utterance.seq in unknown for utterance in said)
    )
    totals = _totals(pairs)
    return Hearing(VERSION, totals["word_error_rate"], totals["entity_error_rate"], pairs)


def untranscribed(log: CallLog) -> list[Utterance]:
    """The caller's utterances that the agent's transcriber failed on, and that it may have heard well."""
    utterances = log.utterances("caller")
    found: dict[int, Utterance] = {}
    for gap in log.of(HearingUnknown):
        begun = [said for said in utterances if said.at <= gap.end]
        # News of a short turn may come after it has ended.
        found |= {said.seq: said for said in [said for said in begun if said.end > gap.start] or begun[-1:]}
    return list(found.values())


def pool(calls: Sequence[Hearing]) -> dict[str, Any]:
    """Error rates over all the calls' words and entities, with their counts."""
    return _totals([pair for call in calls for pair in call.pairs])


def _totals(pairs: Sequence[HeardPair]) -> dict[str, Any]:
    words, errors = sum(pair.words for pair in pairs), sum(pair.errors for pair in pairs)
    entities, missed = (
        sum(len(pair.entities) for pair in pairs),
        sum(len(pair.entities_missed) for pair in pairs),
    )
    return {
        "word_error_rate": errors / words if words else None,
        "entity_error_rate": missed / entities if entities else None,
        "counts": {"words": words, "word_errors": errors, "entities": entities, "entities_missed": missed},
    }


def _is_incidental(said: Sequence[Utterance]) -> bool:
    """Whether these are all backchannels, coughs or asides, which the agent need not transcribe."""
    return bool(said) and all(utterance.act in NON_TURN_ACTS for utterance in said)


def _text(utterance: Utterance) -> str:
    return "" if utterance.act == "tic" else utterance.voiced


def _meant(utterance: Utterance) -> str:
    """The words of a turn without its disfluencies, and without any keys, which come last."""
    if not utterance.verbatim:
        return _text(utterance)
    spoken_until = min(utterance.end, utterance.verbatim[-1].end)
    return " ".join(word.text for word in utterance.words if word.end <= spoken_until)


def _fairest(utterances: Sequence[Utterance], heard: str) -> tuple[list[str], list[str]]:
    """The words said and heard. A recogniser may keep or leave out each filler, false start and slip."""
    if not any(said.disfluencies for said in utterances):
        return normalised_words(" ".join(map(_text, utterances)).strip()), normalised_words(heard)

    def without(left_out: Sequence[tuple[int, Disfluency]]) -> list[str]:
        kept = (
            token
            for said in utterances
            for index, token in enumerate(_text(said).split())
            if not any(seq == said.seq and each.first <= index <= each.last for seq, each in left_out)
        )
        return [word for word in normalised_words(" ".join(kept)) if word not in _FILLERS]

    # Digits that come a few at a time get stray hyphens: "4-7" is no range here, and "708-sorry" no ID.
    one_by_one = re.sub(r"(?<=\d)-|-(?=\d)|(?<=\d)(?=\d)", " ", heard)
    readings = [
        [word for word in normalised_words(each) if word not in _FILLERS] for each in (heard, one_by_one)
    ]
    optional = [(said.seq, each) for said in utterances for each in said.disfluencies if each.kind in _EXTRA]
    choices = (without(each) for size in range(len(optional) + 1) for each in combinations(optional, size))
    return min(product(choices, readings), key=lambda pair: Levenshtein.distance(*pair))


def _is_heard_as_voiced(entity: Entity, utterances: Sequence[Utterance], heard: Sequence[str]) -> bool:
    """Whether every digit came through as voiced, slips included, which leaves the agent able to read it."""
    for said in utterances:
        if said.verbatim and said.disfluencies:
            for word in (word for word in said.words if entity.text in word.text):
                voiced = " ".join(each.text for each in said.verbatim if word.start <= each.start < word.end)
                own = re.escape(_characters(normalised_words(voiced)))
                if own and re.search(rf"(?<!\d){own}(?!\d)", _characters(heard)):
                    return True
    return False


def _characters(words: Sequence[str]) -> str:
    return "".join(word for word in words if word not in ("sorry", "i", "mean"))


def _compare(utterances: Sequence[Utterance], reports: Sequence[Heard]) -> HeardPair:
    said = " ".join(map(_meant, utterances)).strip()
    heard = " ".join(report.text.strip() for report in reports)
    said_words, heard_words = _fairest(utterances, heard)
    counted = not _is_incidental(utterances)
    errors = Levenshtein.distance(said_words, heard_words) * counted
    entities = entities_in(said) if counted else []
    missed = [entity for entity in entities if said_words != heard_words and not entity.is_in(heard)]
    missed = [entity for entity in missed if not _is_heard_as_voiced(entity, utterances, heard_words)]
    meant, taken = ([_SYNONYMS.get(word, word) for word in words] for words in (said_words, heard_words))
    reversed_meaning = _PIVOTS.intersection(meant) != _PIVOTS.intersection(taken)
    garbled = counted and bool(meant) and 3 * Levenshtein.distance(meant, taken) > len(meant)
    return HeardPair(
        utterances=tuple(utterance.seq for utterance in utterances),
        reports=tuple(report.seq for report in reports),
        said=said,
        heard=heard,
        words=len(said_words) * counted,
        errors=errors,
        entities=tuple(entity.text for entity in entities),
        entities_missed=tuple(entity.text for entity in missed),
        material=bool(missed) or reversed_meaning or garbled,
    )


def _match(
    utterances: list[Utterance], reports: list[Heard]
) -> Iterator[tuple[list[Utterance], list[Heard]]]:
    """Aligns utterances with reports in order, with the fewest word errors that their times allow."""
    said = [normalised_words(_text(utterance)) for utterance in utterances]
    heard = [normalised_words(report.text) for report in reports]

    def cost(mine: slice, theirs: slice) -> float:
        lateness = _timing_cost(utterances[mine], reports[theirs])
        if lateness == inf:
            return inf
        errors: float = Levenshtein.distance(list(chain(*said[mine])), list(chain(*heard[theirs])))
        if _is_incidental(utterances[mine]):
            errors = 0.8 * errors if reports[theirs] else 0
        return errors + lateness + _JOIN_COST * max(len(said[mine]) + len(heard[theirs]) - 2, 0)

    # A state is how many utterances and how many reports are used up. Only those near in time are tried.
    times = [report.at for report in reports]
    best: dict[tuple[int, int], tuple[float, tuple[int, int]]] = {(0, 0): (0, (0, 0))}
    for i in range(len(utterances) + 1):
        fewest = bisect_left(times, utterances[i - 1].at) if i else 0
        most = bisect_right(times, utterances[i].end + _LATEST_REPORT) if i < len(utterances) else len(times)
        for j in range(fewest, most + 1):
            options = [
                (best[i - a, j - b][0] + cost(slice(i - a, i), slice(j - b, j)), (i - a, j - b))
                for a, b in _SHAPES
                if (i - a, j - b) in best
            ]
            if options:
                best[i, j] = min(options)
    path = [(len(utterances), len(reports))]
    while path[-1] != (0, 0):
        path.append(best[path[-1]][1])
    for (i, j), (next_i, next_j) in pairwise(reversed(path)):
        yield utterances[i:next_i], reports[j:next_j]


def _timing_cost(utterances: Sequence[Utterance], reports: Sequence[Heard]) -> float:
    if not utterances or not reports:
        return 0
    start, end = utterances[0].at, utterances[-1].end
    if reports[0].at < start or reports[-1].at < utterances[-1].at or reports[-1].at > end + _LATEST_REPORT:
        return inf
    elsewhere = sum(
        report.start is not None and report.end is not None and (report.end < start or end < report.start)
        for report in reports
    )
    # Between two turns with the same words, the nearer one wins.
    return _WRONG_TIME_COST * elsewhere + 0.1 * abs(reports[-1].at - end) / _LATEST_REPORT
