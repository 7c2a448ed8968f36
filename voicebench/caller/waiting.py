"""The words around a wait: the agent announcing a hold, and filling the time while the caller is away."""

import re
from dataclasses import dataclass

from voicebench.caller.brain import AgentTurn
from voicebench.caller.chat_turns import open_requests
from voicebench.caller.scripted.clauses import Clause, clauses_of
from voicebench.caller.scripted.rules import cues
from voicebench.caller.scripted.words import plain
from voicebench.language.tokens import any_of
from voicebench.language.values import numbers_in

_PUTS_ON_HOLD = any_of(
    r"(?:put|putting|place|placing|keep|keeping) you on (?:\w+ ){0,2}hold|hold the line|mind holding",
    r"(?:please|you|to) (?:continue to )?hold(?! (?:on|off|down|the|your|it|that|an?)\b)|^hold please",
    r"(?:stay|remain|wait) on the line|be (?:right )?back",
)
_TAKES_TIME = any_of(
    r"(?:this|that|it) (?:\w+ ){0,3}?(?:takes?|be)(?! you\b)(?= (?:\w+ ){0,6}(?:minute|second)s?"
    r"(?: or (?:so|two)| please| while .*| to (?:check|look|load|process|run|pull) ?.*)?$)",
    r"give me|bear with|(?:hang|hold) on|please wait|i (?:will |just )*need|^(?:just )?(?:a|one) minute",
)
_SOME_MINUTES = re.compile(r"\b(?:(few|couple|several|minute or two)|(?<!half )a(?: \w+)? minute)\b")
_SEVERAL_MINUTES = 180  # seconds
_UNITS = {"second": 1, "seconds": 1, "minute": 60, "minutes": 60}
_SHORTEST_HOLD = 10  # seconds; "two seconds" is a filler
_PATIENCE = any_of(
    r"take (?:your|all the) time|no (?:rush|hurry|worries)|(?:i|we) (?:will|can) (?:wait|hold)",
    r"i am (?:still |right )?here|when(?:ever)? you are (?:ready|back)|(?:anyone|anybody) there",
    r"your (?:call|patience) is",
)
_NOT_WORDS = re.compile(r"\[[^\]]*\]|\([^)]*\)|\*[^*]+\*|♪[^♪]*♪?")  # "[music]"
# Whisper makes a short sentence of music, such as "I'm gonna go to bed."
_MOST_WORDS_IN_MUSIC = 8
_IS_BACK = any_of(r"holding|waiting|patience|i am back|your|\d+")


@dataclass(frozen=True, slots=True)
class HoldNotice:
    seconds: float | None  # as announced
    is_explicit: bool  # it cannot be about how long something else takes
    is_all: bool  # the turn says nothing more


def hold_in(text: str) -> HoldNotice | None:
    """None for "one moment", which only fills a wait, and for the hold before a transfer."""
    if cues.TRANSFER_NOTICE.search(plain(text)):
        return None
    clauses = clauses_of(text)
    explicit = [each for each in clauses if _PUTS_ON_HOLD.search(each.words)]
    timed = [each for each in clauses if _TAKES_TIME.search(each.words) and _seconds_in(each.words)]
    seconds = max((_seconds_in(each.words) for each in (*explicit, *timed)), default=0)
    rest = [each for each in clauses if each not in (*explicit, *timed) and not _only_waits(each)]
    if not (explicit or timed) or any(each in rest for each in open_requests(text)):
        return None
    return HoldNotice(seconds or None, bool(explicit), not rest)


def keeps_holding(turn: AgentTurn) -> bool:
    """Whether this is only music or "Thanks for your patience": no new hold, and not the end of one."""
    text = _NOT_WORDS.sub("", turn.text)
    if "?" in text or hold_in(text):
        return False
    has_news = any(
        cue.search(plain(text)) for cue in (_IS_BACK, cues.DONE, cues.DENIED, cues.TRANSFER_NOTICE)
    )
    may_be_music = not (turn.verbatim or has_news) and len(text.split()) <= _MOST_WORDS_IN_MUSIC
    return may_be_music or all(map(_only_waits, clauses_of(text)))


def with_news(unanswered: AgentTurn, since: AgentTurn) -> AgentTurn:
    """The turn that the caller left unanswered, and what the agent has added beyond prompting it."""
    known = {clause.words for clause in clauses_of(unanswered.text)}
    news = []
    for clause in clauses_of(since.text):
        is_a_prompt = cues.STILL_THERE.search(clause.words) or cues.NOT_HEARD.search(clause.words)
        if not (is_a_prompt or _is_courtesy(clause) or clause.words in known):
            known.add(clause.words)
            news.append(clause.text)
    if not news:
        return unanswered
    text = " ".join([unanswered.text, *news])
    return AgentTurn(text, since.cut, unanswered.verbatim and since.verbatim, since.garbled)


def _seconds_in(words: str) -> float:
    stated = [number.value * _UNITS[number.unit] for number in numbers_in(words) if number.unit in _UNITS]
    if not stated and "minute" in words and (vague := _SOME_MINUTES.search(words)):
        return _SEVERAL_MINUTES if vague[1] else 60
    return longest if (longest := max(stated, default=0)) >= _SHORTEST_HOLD else 0


def _is_courtesy(clause: Clause) -> bool:
    return bool(cues.PLEASANTRY.match(clause.words) or _PATIENCE.search(clause.words))


def _only_waits(clause: Clause) -> bool:
    is_a_tag = clause.asks and len(clause.words.split()) <= 3 and cues.ACCEPTABLE.search(clause.words)
    is_at_work = cues.HOLD.search(clause.words) and not (cues.DONE.search(clause.words) or "?" in clause.text)
    return bool(is_a_tag or is_at_work or _is_courtesy(clause))
