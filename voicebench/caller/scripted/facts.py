"""The caller's facts: which were asked for, whether one was read back rightly, and how to say one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from voicebench.caller.scripted import everyday
from voicebench.caller.scripted.words import find, plain, stem
from voicebench.speech.hearing import dates_in, digits_in, mentions, numbers_in, sounds_like, spelled_in
from voicebench.speech.saying import say_date, spell
from voicebench.world.goal import Fact

Shape = Literal["number", "money", "code", "date", "name", "text"]

_UNITS = {"gb": ("gb", "gig", "gigabyte"), "baggage": ("bag", "checked"), "bag": ("bag", "checked")}
_ENDING = re.compile(r"\b(?:end(?:s|ing)|last)\b")
_SAME_NAME = 0.8
_NEAR_NAME = 0.7
_NEAR_MISS = 0.6
_WORDS_IN_AN_ADDRESS = 12
_SHORTEST_CODE = 4
_SAME_GENERATION_YEARS = 15


@dataclass(frozen=True)
class Known:
    """A fact under the name that the goal gives it."""

    name: str
    fact: Fact

    @cached_property
    def shape(self) -> Shape:
        kind, value = self.fact.kind, self.fact.value
        if kind in ("id", "digits") or "@" in value:
            return "code"
        if kind in ("number", "money"):
            return kind
        if re.fullmatch(r"\d{4}-\d\d-\d\d", value):
            return "date" if dates_in(value) else "text"
        if re.fullmatch(r"(?:(?:full|first|last|customer|passenger|guest)_)?name", self.name):
            return "name"
        shapes: dict[str, Shape] = {
            r"\$[\d,.]+": "money",
            r"(?:\d{1,3}|\d+\.\d+)(?: [A-Za-z]+)?": "number",
            r"(?=.*\d)[\w#+.-]{4,}|[\d ()+-]{7,}|[A-Z]{5,}": "code",
        }
        return next((to for form, to in shapes.items() if not kind and re.fullmatch(form, value)), "text")

    @cached_property
    def phrases(self) -> tuple[str, ...]:
        """The words that ask for it."""
        own = [] if self.name in ("name", "phone") else [self.name]
        return (*own, *self.fact.asked_as, *everyday.phrases_for(self.name))

    def stated_in(self, text: str) -> bool:
        for rival in self.fact.rivals:
            if self.shape == "text" and find(self.fact.value, plain(rival)):
                text = re.sub(re.escape(rival), " ", text, flags=re.IGNORECASE)  # "basic economy"
        if any(
            _says(text, alias) and not self._describes_a_rival(alias, text) for alias in self.fact.aliases
        ):
            return True
        if self.shape == "number" and self._units:
            said = [number for number in numbers_in(text) if not number.is_money]
            fitting = [number for number in said if stem(number.unit) in self._units] or said
            return any(number.means(own.value) for number in fitting for own in numbers_in(self.fact.value))
        if self.shape == "date":
            return any(day.means(self.fact.value) for day in dates_in(text))
        return plain(self.fact.value) not in ("yes", "no") and _says(text, self.fact.value)

    def rival_in(self, text: str) -> bool:
        return any(_says(text, rival) for rival in self.fact.rivals)

    def contradicted_by(self, text: str, others: Iterable["Known"] = (), *, spoken: bool = False) -> bool:
        """Whether another value stands in its place. One of the `others` is no rival, nor is silence."""
        if self.shape == "name":
            return self._misnamed(text, spoken)
        if self.shape == "text" and _misaddressed(self.fact, text):
            return True
        if opposite := {"yes": "no", "no": "yes"}.get(plain(self.fact.value)):  # "Insurance: Yes"
            listed = rf"{re.escape(self.name.replace('_', ' '))}: {opposite}\b"
            return bool(re.search(listed, text, re.IGNORECASE)) or self.rival_in(text)
        if self.stated_in(text):
            return False
        taken = [other for other in others if other.name != self.name]
        return self.rival_in(text) or any(
            not any(other.stated_in(value) for other in taken) for value in self._lookalikes(text)
        )

    def may_be_in(self, text: str, *, spoken: bool) -> bool:
        """Stated at least in part: a first name, or the last digits of a code."""
        if self.shape == "name":
            near = spoken and self._nearest_name(text) >= _SAME_NAME
            parts = set(map(_characters, (self.fact.value, *self.fact.value.split())))
            is_spelled = any(code in parts for code, *_ in _codes_in(text))
            return near or is_spelled or any(mentions(text, part) for part in self.fact.value.split())
        return self.stated_in(text) or self.is_shortened_in(text)

    @cached_property
    def is_given_whole(self) -> bool:
        """False if its answer leaves the value out, as "the cheapest one" does a flight's number."""
        return self.fact.say is None or self.stated_in(self.fact.say)

    def sentence(self, attempt: int = 0, *, spelled: bool = False) -> str:
        """Each further attempt is said another way, since a recogniser repeats its mistakes."""
        way = 1 + max(attempt - 1, 0) % 2 if spelled else attempt % 3
        if way and self.is_given_whole and (slowly := self._slowly(is_second_way=way == 2)):
            return slowly
        if self.fact.say:
            return self.fact.say
        value = say_date(self.fact.value) if self.shape == "date" else self.fact.value.rstrip(".")
        label = re.sub(r"\bid\b", "ID", self.name.replace("_", " ")).replace("dob", "date of birth")
        if plain(value) in ("yes", "no"):
            return f"I would {'' if plain(value) == 'yes' else 'not '}like {label}."
        if self.shape == "number" and re.search(r"[^s]s$", label):
            label = f"number of {label}"
        personal = self.shape == "name" or re.search(r"phone|birth|email|zip|user|customer", label)
        return f"{'My' if personal else 'The'} {label} is {value}."

    def _slowly(self, *, is_second_way: bool) -> str | None:
        """The spelling alphabet comes first, as bare letters seldom survive a noisy line."""
        value = self.fact.value
        if self.shape == "name":
            return " ".join(
                f"{part}, spelled {spell(part, phonetic=not is_second_way)}." for part in value.split()
            )
        if self.shape == "date" and not is_second_way:
            month, day, year = say_date(value).replace(",", "").split(maxsplit=2)
            return f"It is the {day} of {month}, {year}."
        if self.shape != "code":
            return None
        if (digits := _characters(value)).isdecimal():
            return f"It is {spell(' '.join(digits) if is_second_way else digits)}."
        own, at, provider = value.partition("@")
        return f"It is {spell(own, phonetic=not is_second_way)}{f', at {provider}' if at else ''}."

    @cached_property
    def _units(self) -> set[str]:
        """Words that may follow this number: those in its name, and any that the goal puts after it."""
        written = (self.fact.value, self.fact.say or "", *self.fact.aliases)
        after = [number.unit for text in written for number in numbers_in(text) if number.unit]
        units = {stem(word) for word in (*self.name.split("_"), *after)}
        for name, words in _UNITS.items():
            if units & {stem(name), *map(stem, words)}:
                units |= set(map(stem, words))
        return units

    def _lookalikes(self, text: str) -> list[str]:
        """The values in a text that could be taken for this one."""
        tokens = text.split()

        def labelled(first: int) -> bool:
            before = plain(" ".join(tokens[max(0, first - 4) : first]))
            return any(find(phrase, before) for phrase in (*self.phrases, self.name.removesuffix("_id")))

        spans: list[tuple[int, int]] = []
        if self.shape == "code" and not self.is_shortened_in(text):
            own = _characters(self.fact.value)
            spans = [
                (first, last)
                for code, first, last in _codes_in(text)
                if len(code) >= _SHORTEST_CODE
                and (
                    _likeness(code, own) >= _NEAR_MISS
                    or (
                        labelled(first)
                        and (len(code) == len(own) or _ENDING.search(" ".join(tokens[:first][-2:])))
                    )
                )
            ]
        elif self.shape == "date":
            year, is_birth = int(self.fact.value[:4]), bool(re.search("birth|dob", self.name))
            spans = [
                (day.first, day.last)
                for day in dates_in(text)
                if (abs(day.year - year) <= _SAME_GENERATION_YEARS if day.year else not is_birth)
            ]
        elif self.shape in ("number", "money"):
            spans = [
                (number.first, number.last)
                for number in numbers_in(text)
                if number.is_money == (self.shape == "money")
                and (
                    stem(number.unit) in self._units
                    or labelled(number.first)
                    or (number.is_money and self._is_named_in_sentence(tokens[: number.first]))
                )
            ]
        return [" ".join(tokens[first : last + 1]) for first, last in spans]

    def _is_named_in_sentence(self, before: list[str]) -> bool:
        """By any word of its name: `new_limit` in "I will raise the limit on your card to"."""
        sentence = plain(re.split(r"[.?!] ", " ".join(before) + " ")[-1])
        return any(find(word, sentence) for word in self.name.split("_") if word != "new")

    def is_shortened_in(self, text: str) -> bool:
        """As in "ending in 2002", or an ID without its letter."""
        if self.shape != "code":
            return False
        own = _characters(self.fact.value)
        codes = [code for code, *_ in _codes_in(text) if len(code) >= _SHORTEST_CODE]
        is_whole = len(re.sub(r"\d", "", own)) <= 1 and re.sub(r"\D", "", own) in codes
        return is_whole or bool(_ENDING.search(text) and own.endswith(tuple(codes)))

    def _describes_a_rival(self, alias: str, text: str) -> bool:
        """As "credit card" does in "your credit card, the Mastercard", when the Visa is wanted."""
        words = plain(text)
        places = (
            find(alias, words) if not re.search(r"\d", alias) and not _says(text, self.fact.value) else []
        )
        rivals = [match for rival in self.fact.rivals for match in find(rival, words)] if places else []
        return bool(places) and all(
            any(0 <= rival.start - own.end <= 1 or 0 <= own.start - rival.end <= 1 for rival in rivals)
            for own in places
        )

    def _nearest_name(self, text: str) -> float:
        words, size = plain(text).split(), len(self.fact.value.split())
        windows = [" ".join(words[at : at + size]) for at in range(len(words) - size + 1)]
        return max((sounds_like(window, self.fact.value) for window in windows), default=0.0)

    def _misnamed(self, text: str, spoken: bool) -> bool:
        parts = [_characters(part) for part in self.fact.value.split()]
        whole = "".join(parts)
        for run in spelled_in(text):
            letters = _characters(run.text)
            if letters not in whole and max(_likeness(letters, own) for own in (*parts, whole)) >= _NEAR_MISS:
                return True
        if self.stated_in(text):
            return False
        best = self._nearest_name(text)
        # A listener cannot tell "Jon" from "John"; a reader can.
        return self.rival_in(text) or (best >= _NEAR_NAME and not (spoken and best >= _SAME_NAME))


def named_in(words: str, facts: Iterable[Known]) -> tuple[list[Known], bool]:
    """The facts that these words name, in order, and whether they name one that the caller lacks."""
    named = [(match, known) for known in facts for phrase in known.phrases for match in find(phrase, words)]
    unowned = [match for phrase in everyday.ALL_PHRASES for match in find(phrase, words)]
    every = [*unowned, *(match for match, _ in named)]
    kept = [
        known
        for match, known in sorted(named, key=lambda pair: pair[0])
        if not any(other.beats(match) for other in every)
    ]
    return list(dict.fromkeys(kept)), bool(unowned) and not kept


def _misaddressed(fact: Fact, text: str) -> bool:
    """For a value such as "9 Elm Street": another house, a like street, or another flat or ZIP code."""
    own = re.match(r"(\d+) ([^\W\d]+) \w", fact.value)
    if not own:
        return False
    tokens, runs = text.split(), digits_in(text)
    likeness = {run: _likeness(plain(" ".join(tokens[run.last + 1 :][:1])), own[2].lower()) for run in runs}
    near = [run for run in runs if likeness[run] >= _NEAR_NAME]
    right = next((run for run in near if run.digits.endswith(own[1]) and likeness[run] == 1), None)
    if right is None or (right.digits != own[1] and right.first == right.last):
        return bool(near)
    after = [run for run in runs if right.last < run.first <= right.last + _WORDS_IN_AN_ADDRESS]
    said = {run.digits for run in after if "$" not in tokens[run.first]}
    rest = set(re.findall(r"\d+", fact.say or fact.value)) - {own[1]}
    return bool(set(map(len, rest - said)) & set(map(len, said - rest)))


def _says(text: str, value: str) -> bool:
    return mentions(text, value) or (not re.search(r"\d", value) and bool(find(value, plain(text))))


def _codes_in(text: str) -> list[tuple[str, int, int]]:
    spelled = [(_characters(run.text), run.first, run.last) for run in spelled_in(text)]
    return spelled + [(run.digits, run.first, run.last) for run in digits_in(text)]


def _characters(code: str) -> str:
    return re.sub(r"[\W_]", "", code).upper()


def _likeness(one: str, other: str) -> float:
    from rapidfuzz.distance import Indel

    return Indel.normalized_similarity(one, other)
