"""Finding a rule's phrase among spoken words: as written, reworded, or misheard."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

from voicebench.language.tokens import lowered, stem, tokenise, without_contractions, word_set
from voicebench.language.values import digits_in, normalised_words, numbers_in, sounds_like
from voicebench.language.values.typed import Span
from voicebench.score.rules.said import GAP, SaidWord, text_of

# A rewording may add, drop or change these.
_GLUE = word_set(
    """a an the this that these those all any our your my its their s d i we you it they am is are was
    were be being been get gets may might can could will would shall do does did have has had also just
    maybe now currently today still always sometimes please going to"""
)
_MINOR = _GLUE | word_set("and or of for in on at by with from about so as if")
_NEGATIONS = word_set("not no never neither nor without")
_DENIALS = word_set("not no never neither nor without off disabled")
_BEFORE_A_VERB = word_set("i we you they to may might can could will would do also always sometimes and or")
_ENDS_CLAUSE = re.compile(r"[.,;:?!…—]\W*$")
_ENDS_SENTENCE = re.compile(r"[.?!]\W*$")
_LONGEST_GAP = 5
_NEGATION_REACH = 3
_SAME_SOUND = 0.8
_SHORTEST_BY_SOUND = 4


class _Term(NamedTuple):
    word: str
    position: int  # of the spoken word that holds it
    clause: int
    sentence: int
    recognised: bool


@dataclass(frozen=True, slots=True)
class PhraseMatch:
    span: Span
    close: bool  # it says the phrase; if not, it is a near miss


def exact_matches(phrase: str, words: Sequence[SaidWord]) -> Iterator[Span]:
    """Where the phrase's words follow one another in one sentence, whatever their endings."""
    wanted, terms = [stem(word) for word in _phrase_words(phrase)], _terms(words)
    stems = [stem(term.word) for term in terms]
    for start in range(len(terms) - len(wanted) + 1) if wanted else ():
        first, last = terms[start], terms[start + len(wanted) - 1]
        # A recogniser's full stops are guesses.
        is_whole = first.sentence == last.sentence or first.recognised or not _is_one_sentence(phrase)
        if stems[start : start + len(wanted)] == wanted and is_whole:
            yield Span(first.position, last.position)


def pattern_matches(pattern: re.Pattern[str], words: Sequence[SaidWord]) -> Iterator[Span]:
    """In the words as written, and with numbers that were said as words put into digits."""
    written = [word.text for word in words]
    for tokens in dict.fromkeys(map(tuple, (written, *_in_digits(written)))):
        kept = [index for index, token in enumerate(tokens) if token]
        ends = list(accumulate(len(tokens[index]) + 1 for index in kept))
        for match in pattern.finditer(" ".join(filter(None, tokens)).replace("’", "'")):
            if match[0].strip():
                first, last = (bisect_right(ends, at) for at in (match.start(), match.end() - 1))
                yield Span(kept[first], [*kept, len(tokens)][last + 1] - 1)


def is_negated(span: Span, words: Sequence[SaidWord]) -> bool:
    terms = _terms(words[max(0, span.first - _NEGATION_REACH) : span.first + 1])
    own = next((term for term in terms if term.position == min(span.first, _NEGATION_REACH)), None)
    return own is not None and _negated(terms, terms.index(own))


def reworded_matches(phrase: str, words: Sequence[SaidWord]) -> Iterator[PhraseMatch]:
    """Sentences with all of the phrase's main words close together, and those with most of them."""
    own = _phrase_words(phrase)
    main = [word for word in own if word not in _MINOR] or own
    terms = _terms(words)
    # A recogniser's full stops are guesses.
    by_sentence = _is_one_sentence(phrase) and not any(term.recognised for term in terms)
    for _, group in groupby(terms, lambda term: by_sentence and term.sentence):
        sentence = list(group)
        places = [[n for n in range(len(sentence)) if _stands_for(word, sentence, n)] for word in main]
        orders = [places, places[::-1]] if len(main) == 2 else [places]  # as in "we record calls"
        chains = [chain for order in orders for chain in _chains(order, len(own))]
        if close := next((chain for chain in chains if _says(own, main, sentence, chain)), None):
            yield PhraseMatch(Span(sentence[close[0]].position, sentence[close[-1]].position), close=True)
        elif 2 * sum(len(word) for word, at in zip(main, places, strict=True) if at) > sum(map(len, main)):
            found = chains[0] if chains else sorted(at[0] for at in places if at)
            yield PhraseMatch(Span(sentence[found[0]].position, sentence[found[-1]].position), close=False)


def nearest_in_sound(phrase: str, words: Sequence[SaidWord]) -> tuple[float, Span] | None:
    """The stretch of recognised words that sounds most like the phrase, and how like, from 0 to 1."""
    size = len(phrase.split())
    spans = (
        Span(first, first + length - 1)
        for length in range(max(1, size - 1), size + 2)
        for first in range(len(words) - length + 1)
        if words[first].recognised
    )
    scored = ((sounds_like(phrase, text_of(words[span.first : span.last + 1])), span) for span in spans)
    return max(scored, key=lambda pair: pair[0], default=None)


def _chains(places: list[list[int]], longest_gap: int) -> Iterator[list[int]]:
    """From each place of the first word, the next place of each later one."""
    for start in places[0]:
        chain = [start]
        for at in places[1:]:
            chain += [n for n in at if chain[-1] < n <= chain[-1] + _LONGEST_GAP + longest_gap][:1]
        if len(chain) == len(places):
            yield chain


def _says(own: list[str], main: list[str], sentence: list[_Term], chain: list[int]) -> bool:
    found = [sentence[n] for n in chain]
    stems = set(map(stem, main))
    by_sound = [term for term in found if stem(term.word) not in stems]
    if any(not term.recognised for term in by_sound) or 2 * len(by_sound) > len(found):
        return False
    for n in set(range(chain[0], chain[-1])) - set(chain):
        word = sentence[n].word
        # "monitored or recorded"
        is_listed = word in ("and", "or") or sentence[n + 1].word in ("and", "or")
        if word not in own and (word in _NEGATIONS or not (word in _GLUE or is_listed)):
            return False
    is_reversed = len(main) == 2 and _likeness(main[0], found[0].word) < _likeness(main[0], found[1].word)
    if is_reversed and found[0].clause != found[1].clause:
        return False
    # "Call recording is not on."
    after = sentence[chain[-1] + 1 : chain[-1] + _NEGATION_REACH]
    is_denied = any(term.word in _DENIALS and term.clause == found[-1].clause for term in after)
    return not (is_denied or _negated(sentence, chain[0])) or not _DENIALS.isdisjoint(own)


def _negated(terms: list[_Term], position: int) -> bool:
    before = terms[max(0, position - _NEGATION_REACH) : position]
    return any(term.word in _NEGATIONS and term.clause == terms[position].clause for term in before)


def _stands_for(word: str, sentence: list[_Term], position: int) -> bool:
    said = sentence[position].word
    if stem(said) != stem(word):
        return _likeness(word, said) >= _SAME_SOUND
    # "We record calls" is a form of "recorded", and "your record" is not.
    if word.endswith("ed") and not said.endswith(("ed", "ing")):
        before = sentence[position - 1].word if position else ""
        return before in _BEFORE_A_VERB or (sentence[position].recognised and before in ("be", "being", "is"))
    return True


@lru_cache(maxsize=16384)
def _likeness(word: str, said: str) -> float:
    if stem(word) == stem(said):
        return 1
    return sounds_like(word, said) if min(len(word), len(said)) >= _SHORTEST_BY_SOUND else 0


def _is_one_sentence(phrase: str) -> bool:
    return not any(_ENDS_SENTENCE.search(token) for token in phrase.split()[:-1])


def _phrase_words(phrase: str) -> list[str]:
    return [word for token in _in_digits(phrase.split())[0] for word in _token_words(token)]


@lru_cache(maxsize=16384)
def _token_words(token: str) -> tuple[str, ...]:
    if any(character.isdecimal() for character in token):
        return tuple(re.sub(r"(?<=\d) (?=\d)", "", " ".join(normalised_words(token))).split())
    plain = without_contractions(lowered(token))
    plain = plain.replace(".", "") if re.fullmatch(r"(?:\w\.){2,}\W*", plain) else plain  # "A.I."
    return tuple(tokenise(plain)) or ((GAP,) if token == GAP else ())


def _terms(words: Sequence[SaidWord]) -> list[_Term]:
    terms, clause, sentence = [], 0, 0
    tokens = _in_digits([word.text for word in words])[0]
    for index, (word, token) in enumerate(zip(words, tokens, strict=True)):
        terms += [_Term(each, index, clause, sentence, word.recognised) for each in _token_words(token)]
        ends_turn = index + 1 < len(words) and words[index + 1].turn != word.turn
        clause += ends_turn or bool(_ENDS_CLAUSE.search(word.text))
        sentence += ends_turn or bool(_ENDS_SENTENCE.search(word.text))
    return terms


def _in_digits(tokens: list[str]) -> list[list[str]]:
    """The tokens with each number in digits at its first one: as quantities, and as runs of digits."""
    text, quantities, runs = " ".join(tokens), list(tokens), list(tokens)
    for run in digits_in(text):
        runs[run.first : run.last + 1] = [run.digits] + [""] * (run.last - run.first)
    for number in numbers_in(text):
        own = " ".join(tokens[number.first : number.last + 1])
        if not any(character.isdecimal() for character in own):
            figure = f"{number.value:.2f}".removesuffix(".00")
            # "thirty-day" goes on past its number.
            rest = (
                f" {number.unit}" if number.unit and own.lower().strip(".,?!").endswith(number.unit) else ""
            )
            quantities[number.first : number.last + 1] = [f"{'$' * number.is_money}{figure}{rest}"] + [""] * (
                number.last - number.first
            )
    return [quantities, runs]
