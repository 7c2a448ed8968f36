"""Masks what was said and heard, where a value may run over several turns or be misheard."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import groupby, islice, pairwise

from voicebench.language.tokens import word_set
from voicebench.language.values import card_numbers_in, dates_in, digits_in, spelled_in
from voicebench.language.values.card_numbers import digit_runs, passes_luhn
from voicebench.log.call_log import CallLog
from voicebench.log.events import NON_TURN_ACTS, Event, Heard, KeysPressed, Utterance, Word
from voicebench.run.redact.matching import MASK, compact, mask_of, words_of
from voicebench.run.redact.values import Redaction
from voicebench.run.settings import CARD_NUMBER
from voicebench.score.listening import Listening

_CARD_CUE = re.compile(r"\b(?:card|visa|mastercard|amex|american express)", re.I)
_DATE_FIELD = re.compile(r"date|birth|born|dob", re.I)
_SHORTEST_ANSWER = 3  # characters
_BARE_ANSWER = 3  # words
_OPENERS = word_set("its thats yes yeah okay sure sorry thanks thank the what please")


class MaskedSpeech:
    """The masked words of each utterance and each report of what was heard, by `seq`."""

    def __init__(self, log: CallLog, listening: Listening | None, redaction: Redaction) -> None:
        self._log, self._redaction, self._masker = log, redaction, redaction.masker
        self._listening = listening or Listening(recogniser="")
        self._turns = log.of(Utterance)
        self.tokens: dict[int, list[str]] = {}
        self._learn_cards()
        self._learn_answers()
        self._mask_turns()
        for said, heard in self._renderings():
            pairs = zip(heard.split(), self._like(said, heard), strict=True)
            for differs, run in groupby(pairs, key=lambda pair: pair[0] != pair[1]):
                if differs:
                    self._masker.add_wording(" ".join(word for word, _ in run))
        self._mask_turns()  # an agent reads back what it misheard
        for report, said in self._reports():
            self.tokens[report.seq] = _either(
                self.tokens[report.seq], self._like(said, report.text), report.text
            )

    def event(self, event: Event) -> Event:
        masked = self._redaction.mask(event) if not isinstance(event, Utterance | Heard) else event
        if isinstance(event, Heard) and self.tokens[event.seq] != event.text.split():
            masked = replace(event, text=" ".join(self.tokens[event.seq]))
        if isinstance(event, KeysPressed) and self._holds_a_value(event):
            masked = replace(event, keys=MASK)
        if isinstance(event, Utterance):
            masked = replace(event, discrepancies=self._redaction.mask(event.discrepancies))
            if (tokens := self.tokens[event.seq]) != event.said.split():
                played = " ".join(tokens[: len(event.played.split())])
                masked = replace(
                    masked,
                    said=" ".join(tokens),
                    played=played,
                    words=self._timed(event, event.words),
                    verbatim=self._verbatim(event),
                )
        self._redaction.masked |= masked != event
        return masked

    def listening(self) -> Listening:
        found, turns = self._listening, {turn.seq: turn for turn in self._turns}
        verified = {
            seq: replace(
                each,
                recognised=" ".join(self._like([turns[seq]], each.recognised)),
                words=self._timed(turns[seq], each.words),
                discrepancies=tuple(
                    replace(one, heard=MASK)
                    if one.heard and self.masked_at(turns[seq]) & {*range(one.first, one.last + 1)}
                    else self._redaction.mask(one)
                    for one in each.discrepancies
                ),
            )
            for seq, each in found.verified.items()
        }
        reheard = {seq: " ".join(self._like([turns[seq]], text)) for seq, text in found.reheard.items()}
        return replace(found, verified=verified, reheard=reheard)

    def masked_at(self, turn: Utterance) -> set[int]:
        pairs = zip(turn.said.split(), self.tokens[turn.seq], strict=True)
        return {index for index, (word, masked) in enumerate(pairs) if word != masked}

    def only_in_audio(self, turn: Utterance) -> bool:
        """Whether a listener heard a value in this turn, though its transcript has none."""
        renderings = (heard for said, heard in self._renderings() if said == [turn])
        return not self.masked_at(turn) and any(self._masker.text(heard) != heard for heard in renderings)

    def _holds_a_value(self, keys: KeysPressed) -> bool:
        digits = keys.keys.strip("#*")
        turns = (turn for turn in self._turns if turn.at < keys.end and keys.at < turn.end)
        return self._masker.text(digits) != digits or any(
            self.masked_at(turn) for turn in turns if turn.speaker == "caller"
        )

    def _verbatim(self, turn: Utterance) -> tuple[Word, ...] | None:
        """All that was voiced for a masked word is masked, as a slip gives most of the value away."""
        hidden = [turn.words[index] for index in self.masked_at(turn)] if turn.verbatim else []
        return turn.verbatim and tuple(
            replace(word, text=mask_of(word.text))
            if any(each.start <= word.start and word.end <= each.end for each in hidden)
            else word
            for word in turn.verbatim
        )

    def _timed(self, turn: Utterance, words: Sequence[Word]) -> tuple[Word, ...]:
        texts = self._like([turn], " ".join(word.text for word in words))
        if [word.text for word in words] == turn.said.split()[: len(words)]:
            texts = self.tokens[turn.seq]
        elif len(texts) != len(words):
            texts = [MASK] * len(words)
        return tuple(replace(word, text=text) for word, text in zip(words, texts, strict=False))

    def _streams(self) -> Iterator[list[tuple[int, str]]]:
        """Texts that run on from one another: each side's turns, and what each side heard."""
        for side in ("agent", "caller"):
            own = self._log.utterances(side)
            yield [(turn.seq, turn.said) for turn in own if turn.act not in NON_TURN_ACTS]
            yield from ([(turn.seq, turn.said)] for turn in own if turn.act in NON_TURN_ACTS)
            yield [(report.seq, report.text) for report in self._log.of(Heard) if report.listener == side]

    def _learn_cards(self) -> None:
        named = any(_CARD_CUE.search(turn.said) for turn in self._turns)
        for stream in self._streams():
            text = " ".join(said for _, said in stream)
            self._masker.cards |= {card.digits for card in card_numbers_in(text) if card.sure or named}
            # With the words between the groups left out, only the check digit tells a card from chance.
            groups = ", ".join(group.digits for run in digit_runs(text) for group in run) if named else ""
            found = (card.digits for card in card_numbers_in(groups))
            self._masker.cards |= {
                digits for digits in found if len(digits) in (15, 16) and passes_luhn(digits)
            }

    def _learn_answers(self) -> None:
        """A field's name may be the only sign of its value: no key holds it, or we misheard it badly."""
        turns = [turn for turn in self._turns if turn.act not in NON_TURN_ACTS]
        spells = [list(same) for _, same in groupby(turns, key=lambda turn: turn.speaker)]
        for field in {*self._redaction.fields.names} - {CARD_NUMBER}:
            words = words_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", field.rpartition(".")[2]))
            naming = re.compile(r"\b" + r"\W+".join(words) + r"\b([^.?!]*)(\??)", re.I)
            for spell, following in zip(spells, [*spells[1:], []], strict=False):
                for match in naming.finditer(_said_in(spell)) if words else ():
                    holder, values = spell, [] if match[2] else _values_for(field, f"it{match[1]}")
                    if not values:
                        holder, values = following, _values_for(field, _said_in(following))
                    if field not in self._redaction.found or any(turn.recognised for turn in holder):
                        for value in values:
                            self._masker.add(value)

    def _mask_turns(self) -> None:
        for stream in self._streams():
            masked = iter(self._masker.tokens([word for _, text in stream for word in text.split()]))
            for seq, text in stream:
                # Alone too, as the next turn's words may spoil the reading of a value.
                together = list(islice(masked, len(text.split())))
                self.tokens[seq] = _either(together, self._masker.tokens(text.split()), text)

    def _reports(self) -> Iterator[tuple[Heard, list[Utterance]]]:
        """Each report of what was heard, with the turns that it may be of."""
        for side in ("agent", "caller"):
            reports = [report for report in self._log.of(Heard) if report.listener == side]
            for previous, report in pairwise([None, *reports]):
                assert report is not None
                start = report.start if report.start is not None else previous.at if previous else 0
                end = report.at if report.end is None else report.end
                earlier = [turn for turn in self._turns if turn.speaker != side and turn.at <= end]
                yield report, [turn for turn in earlier if turn.end > start] or earlier[-1:]

    def _renderings(self) -> Iterator[tuple[list[Utterance], str]]:
        yield from ((said, report.text) for report, said in self._reports())
        for turn in self._turns:
            if verified := self._listening.verified.get(turn.seq):
                yield [turn], verified.recognised
            if reheard := self._listening.reheard.get(turn.seq):
                yield [turn], reheard

    def _like(self, turns: Sequence[Utterance], heard: str) -> list[str]:
        """The heard words, masked where they hold a value or stand in the place of one."""
        said = [word for turn in turns for word in turn.said.split()]
        hidden = [index in self.masked_at(turn) for turn in turns for index in range(len(turn.said.split()))]
        words = heard.split()
        masked = self._masker.tokens(words)
        matcher = SequenceMatcher(None, [*map(compact, said)], [*map(compact, words)], autojunk=False)
        for change, start, end, first, last in matcher.get_opcodes() if any(hidden) else ():
            for index in range(first, last):
                if change == "equal":
                    stands_in = hidden[start + index - first]
                else:
                    stands_in = any(hidden[start:end] or hidden[max(0, start - 1) : end + 1])
                if stands_in and masked[index] == words[index]:
                    masked[index] = mask_of(words[index])
        return masked


def _either(one: Sequence[str], other: Sequence[str], text: str) -> list[str]:
    return [a if a != word else b for a, b, word in zip(one, other, text.split(), strict=True)]


def _said_in(turns: Sequence[Utterance]) -> str:
    return " ".join(turn.said for turn in turns)


def _values_for(field: str, text: str) -> list[str]:
    """What may be the field's value: a date if its name suggests one, and else a code or a proper name."""
    tokens = text.split()
    if _DATE_FIELD.search(field):
        return [" ".join(tokens[day.first : day.last + 1]) for day in dates_in(text)]
    codes = [*(run.digits for run in digits_in(text)), *(run.text for run in spelled_in(text))]
    names = [word for before, word in pairwise(tokens) if word.istitle() and before[-1] not in ".?!"]
    if len(tokens) <= _BARE_ANSWER:
        names += [word for word in tokens if word.istitle() and compact(word) not in _OPENERS]
    return [value for value in (*codes, *names) if len(compact(value)) >= _SHORTEST_ANSWER]
