"""The call as the caller met it: each of its turns, with what the agent had said since the one before."""

import re
from dataclasses import dataclass

from voicebench.language.values import normalised_words
from voicebench.log.call_log import CallLog
from voicebench.log.events import NON_TURN_ACTS, Utterance
from voicebench.score.audit.phrases import stems


@dataclass(frozen=True, slots=True)
class CallerExchange:
    prompt: tuple[Utterance, ...]
    reply: Utterance

    @property
    def heard(self) -> str:
        return " ".join(said.played for said in self.prompt)

    @property
    def sentences(self) -> list[str]:
        return re.split(r"(?<=[.?!])\s+|\n+", self.heard)

    @property
    def recognised(self) -> bool:
        return any(said.recognised for said in self.prompt)


def exchanges(log: CallLog) -> list[CallerExchange]:
    spoken = [said for said in log.utterances("agent") if said.played.strip()]
    turns = [said for said in log.utterances("caller") if said.act not in NON_TURN_ACTS]
    starts = [0, *(said.at for said in turns)]
    return [
        CallerExchange(tuple(said for said in spoken if since <= said.at < reply.at), reply)
        for since, reply in zip(starts, turns, strict=False)
    ]


def is_negated(sentence: str) -> bool:
    return not {"not", "never", "unable"}.isdisjoint(normalised_words(sentence))


def has_words(text: str, phrase: str) -> bool:
    """Whether every word of the phrase is in the text, in any order and any inflection."""
    wanted = set(stems(phrase.replace("_", " ")))
    return bool(wanted) and wanted <= set(stems(text))
