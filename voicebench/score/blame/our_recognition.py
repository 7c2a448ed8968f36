"""Failures that rest on our own recognition of an agent that sent no transcript."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import Levenshtein

from voicebench.language.values import mentions, normalised_words, sounds_like, time_of, times_in
from voicebench.log.call_log import CallLog
from voicebench.log.events import Heard
from voicebench.score.audit.messages import quote, when
from voicebench.score.blame.cause import Cause, caused_by, stalled_after, values_in
from voicebench.score.blame.exchanges import exchanges
from voicebench.score.blame.wishes import Wishes, as_said, states_detail, states_fact
from voicebench.score.entities import entities_in
from voicebench.score.outcome import Outcome
from voicebench.world.goal import Fact

_SAME_SOUND = 0.8
_CHARACTERS_PER_SLIP = 4  # in a code or a long number


def misheard_fact(log: CallLog, outcome: Outcome) -> Cause | None:
    """The cause if only facts are missing, and we recognised a near miss of each."""
    if not outcome.unmet or any(item.component != "facts" for item in outcome.unmet):
        return None
    recognised = [said for said in log.utterances("agent") if said.recognised]
    causes = []
    for item in outcome.unmet:
        near = ((said, miss) for said in recognised for miss in _near_misses(said.played, item.what))
        said, miss = next(near, (None, ""))
        if said is None:
            return None
        sentence = (
            f"We recognised {quote(miss)} {when(log, said.at)}, "
            f"where the agent may well have said {quote(item.what)}."
        )
        causes.append(caused_by("recognition", "misheard", sentence, said))
    return causes[0]


def misheard_read_back(log: CallLog, wishes: Wishes) -> Cause | None:
    """The caller objected to a value that is nearly right, and the call got no further.

    If the agent's own tool calls or its report of what it heard hold that value, it did say it.
    """
    own = [values_in(use.request.arguments) for use in log.tool_uses("agent")]
    own += [heard.text for heard in log.of(Heard) if heard.listener == "agent"]
    details = [detail for _, write in wishes.undone(log) for detail in write.details]
    for each in exchanges(log):
        reply = each.reply
        if not (each.recognised and reply.act in ("correct", "refuse") and stalled_after(log, reply.at)):
            continue
        lacking = [fact.value for _, fact in wishes.facts if _only_in(reply.played, each.heard, fact)]
        lacking += [as_said(d) for d in details if reply.act == "refuse" and not states_detail(each.heard, d)]
        for value in lacking:
            for miss in _near_misses(each.heard, value):
                if not any(mentions(text, miss) for text in own):
                    sentence = (
                        f"We recognised {quote(miss)} where the agent may well have said {quote(value)}, "
                        f"and the caller objected {when(log, reply.at)}."
                    )
                    return caused_by("recognition", "misheard", sentence, reply, *each.prompt)
    return None


def _only_in(text: str, other: str, fact: Fact) -> bool:
    return states_fact(text, fact) and not states_fact(other, fact)


def _near_misses(text: str, value: str) -> Iterator[str]:
    """Words of the text that are not the value, but that a recogniser may have made of it."""
    if mentions(text, value):
        return
    if re.search(r"\d", value):
        yield from (each.text for each in entities_in(text) if _is_a_slip(each.text, value))
        return
    words, length = text.split(), len(value.split())
    for size in (length, length + 1):
        for start in range(len(words) - size + 1):
            window = " ".join(words[start : start + size]).strip(".,;:?!")
            if sounds_like(window, value) >= _SAME_SOUND:
                yield window


def _is_a_slip(heard: str, right: str) -> bool:
    """Whether a recogniser could have made one of the other: 15 for 50, or 450 for 4.50."""
    if (own := time_of(right)) and own.sure:
        return any(said.sounds_like(own) for said in times_in(f"at {heard}"))
    one, other = _characters(heard), _characters(right)
    if re.sub(r"1([3-9])", r"\g<1>0", one) == re.sub(r"1([3-9])", r"\g<1>0", other):
        return True
    is_quantity = (
        any(each.kind in ("number", "date") for each in entities_in(right)) and not right.isdecimal()
    )
    return not is_quantity and Levenshtein.distance(one, other) <= len(other) // _CHARACTERS_PER_SLIP


def _characters(value: str) -> str:
    """The value's characters, without the point and the currency, which a recogniser may drop."""
    if written := re.fullmatch(r"\$?([\d,]+)(?:\.00|(\.\d\d))?", value):
        return re.sub(r"\D", "", written[1] + (written[2] or ""))
    return "".join(word for word in normalised_words(value) if word not in ("point", "dollars"))
