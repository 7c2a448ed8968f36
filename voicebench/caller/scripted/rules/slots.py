"""Which slots a question asks for."""

import re
from collections.abc import Mapping, Sequence

from voicebench.caller.scripted import asks
from voicebench.caller.scripted.rules import everyday
from voicebench.caller.scripted.words import Phrases, plain
from voicebench.language.tokens import word_set

# These phrases fit a question about anything, so they do not name a slot.
_WEAK = frozenset({"prefer", "which one", "which option", "when", "amount", "confirmation", "state", "fee"})
_NO_SUBJECT = word_set(
    "a about account again ahead alright also am and are as ask at be best call calling can confirm could do "
    "file first for from full get give go good got grab great handy have here holder i in is it just know "
    "last let line may me need next now of okay on one please pleasure provide quick quickly share should "
    "so sorry speak speaking start sure take talking tell ten thank thanks that the then there this to "
    "today under us use was we what which who whom whose will with would you your booking reservation order"
)
_KINDS = {
    asks.AMOUNT: re.compile(
        r"\bhow (?:much|high|big|large)\b|\bamount\b|\bwhat (?:\w+ ){0,6}(?:limit|figure)"
    ),
    asks.COUNT: re.compile(r"\bhow many\b|\bnumber of \w+s\b"),
    asks.DAY: re.compile(r"^(?:\w+ ){0,2}when\b|\b(?:what|which) (?:\w+ )?(?:day|date)|\bwhen you would"),
    asks.TIME: re.compile(r"^(?:\w+ ){0,2}when\b|\b(?:what|which) (?:\w+ )?(?:time|slot)|\btime of day"),
    asks.PLACE: re.compile(r"\bwhere\b"),
    asks.PERSON: re.compile(r"\bwho(?:m|se)?\b|\bname\b|\bcalled$"),
    asks.CODE: re.compile(
        r"\b(?:the|your|a|that) (?:\w+ )?(?:number|code|reference|id)(?: (?!of\b)\w+){0,4}$"
        r"|^\w+ (?:number|code)$"
    ),
}
_DAY_AND_TIME = re.compile(r"\b(?:day|date)s?\b.*\band\b.*\btimes?\b|\btimes? and (?:\w+ ){0,2}(?:day|date)")


def day_and_time_in(question: str) -> tuple[str, ...]:
    """Both kinds, for "Which day and time?", whose words may name the slot of only one."""
    return (asks.DAY, asks.TIME) if _DAY_AND_TIME.search(question) else ()


class SlotMatcher:
    def __init__(self, asked_as: Mapping[str, Sequence[str]]) -> None:
        """`asked_as` has each slot's own phrases, besides the everyday ones."""
        own = [
            (name, phrase)
            for name, phrases in asked_as.items()
            for phrase in (*phrases, *everyday.phrases_for(name))
        ]
        own += [(asks.REASON, phrase) for phrase in everyday.phrases_for(asks.REASON)]
        unowned = [(asks.UNLISTED, phrase) for phrase in everyday.ALL_PHRASES]
        self._named = Phrases([*(each for each in own if plain(each[1]) not in _WEAK), *unowned])
        self._loose = Phrases(
            [
                *(each for each in own if each[1] in ("confirmation", "amount", "state", "fee")),
                *((name, word) for name in asked_as for word in everyday.loose_words_for(name)),
            ]
        )
        self._bare = {name: set(everyday.bare_words_for(name)) for name in asked_as}

    def named_in(self, words: str) -> tuple[str, ...]:
        """The slots named, in order. The longer phrase wins, so "email address" is not `address`."""
        found = self._named.find(words)
        names = [
            name
            for name, _, match in sorted(found, key=lambda each: each[2])
            if not any(other.beats(match) for *_, other in found)
        ]
        owned = tuple(dict.fromkeys(name for name in names if name != asks.UNLISTED))
        return owned or tuple(names[:1])

    def loosely_in(self, words: str) -> tuple[str, ...]:
        return tuple(name for name, _, _ in self._loose.find(words))

    def hinted_in(self, question: str, sentence: str) -> tuple[str, ...]:
        """The slots or kinds of value that a vague question hints at: "And the number?", "How much?"."""
        subject = set(sentence.split()) - _NO_SUBJECT
        said = set(question.split())
        bare = [name for name, words in self._bare.items() if words & said and subject <= words]
        kinds = [kind for kind, cue in _KINDS.items() if cue.search(question)]
        return tuple(dict.fromkeys([*bare, *kinds, *(() if bare else self.loosely_in(question))]))
