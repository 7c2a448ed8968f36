"""A sentence said again at once, with nothing from the caller to prompt it."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from voicebench.language.tokens import tokenise, word_set
from voicebench.language.values import normalised_words
from voicebench.log.call_log import CallLog
from voicebench.log.events import Utterance
from voicebench.log.time import ms
from voicebench.score.audit.messages import quote
from voicebench.score.defects.cut_off import caller_sounds
from voicebench.score.defects.defect import Defect
from voicebench.score.defects.replies import Reply

_LONGEST_PAUSE = ms(2000)
_FEWEST_WORDS, _FEWEST_UNPUNCTUATED = 4, 5
_MOST_BETWEEN, _LONG_SENTENCE = 3, 10
_ALIKE = 0.85  # two recognitions of the same words
_MOST_CHANGED = 0.4
_MOST_WORDS = 400
_ON_PURPOSE = word_set("again repeat repeating sorry second third next other also")


def repetition(reply: Reply, log: CallLog, *, trusts_recognition: bool = True) -> Defect | None:
    for run in _unprompted_runs(reply, log):
        recognised = any(said.recognised for said in run)
        texts = [(" ".join(said.played for said in run), recognised)]
        if any(said.seq in reply.listening.reheard for said in run):
            texts.append((" ".join(reply.listening.reheard.get(said.seq, said.played) for said in run), True))
        for text, ours in texts:
            if (trusts_recognition or not ours) and (words := repeated_in(text, recognised=ours)):
                sentence = f"The agent repeated itself in its turn {{when}}: {quote(words)}."
                return reply.defect("repetition", sentence, run)
    return None


def repeated_in(text: str, *, recognised: bool) -> str | None:
    """The words that were repeated. Recognised text cannot be trusted to say where sentences end."""
    tokens = text.split()[:_MOST_WORDS]
    sentences = list(_sentences(tokens))
    is_punctuated = not recognised and any(token[-1] in ".?!" for token in tokens)
    return _same_sentence(sentences) or (None if is_punctuated else _same_passage(tokens))


def _unprompted_runs(reply: Reply, log: CallLog) -> Iterator[list[Utterance]]:
    """Utterances that follow each other closely, with no cut and no sound from the caller."""
    run: list[Utterance] = []
    for said in reply.utterances:
        if run and (
            run[-1].cut or said.at - run[-1].end > _LONGEST_PAUSE or caller_sounds(log, run[-1].at, said.at)
        ):
            yield run
            run = []
        run.append(said)
    if run:
        yield run


def _sentences(tokens: Sequence[str]) -> Iterator[str]:
    start = 0
    for stop, token in enumerate(tokens, 1):
        if stop == len(tokens) or token.rstrip("\"')*”")[-1:] in (".", "?", "!"):
            yield " ".join(tokens[start:stop])
            start = stop


def _same_sentence(sentences: Sequence[str]) -> str | None:
    """A short sentence may fairly come back in a list, so it counts only with little new in between."""
    words = [tokenise(sentence) for sentence in sentences]
    for first, own in enumerate(words):
        if words[first : first + 3] == [own] * 3 and _is_wording(own, 2):
            return sentences[first]
        if own not in words[first + 1 :]:
            continue
        second = words.index(own, first + 1)
        block = [word for each in words[first:second] for word in each]
        between = block[len(own) :]
        if words[first:second] == words[second : 2 * second - first] and _is_wording(block, _FEWEST_WORDS):
            return " ".join(sentences[first:second])
        # A long sentence may come back in a list too, but each item then has its own number.
        is_new = len(between) > _MOST_BETWEEN and (
            len(own) < _LONG_SENTENCE or not "".join(between).isalpha()
        )
        if _is_wording(own, _FEWEST_WORDS) and not is_new and not _ON_PURPOSE.intersection(between):
            return sentences[first]
    return None


def _same_passage(tokens: Sequence[str]) -> str | None:
    """Words that come twice running. A long passage may differ a little, but not in its figures."""
    words = ["".join(tokenise(token)) for token in tokens]
    for first in range(len(words)):
        for second in range(first + _FEWEST_UNPUNCTUATED, len(words)):
            if words[first : first + 2] != words[second : second + 2]:
                continue
            one, other = words[first:second], words[second : 2 * second - first]
            changed = {*one} ^ {*other}
            if len(changed) > _MOST_CHANGED * len(one) or _ON_PURPOSE & changed:
                continue
            is_same = one == other or (len(one) >= _LONG_SENTENCE and _sound_the_same(one, other))
            if is_same and _is_wording(one, _FEWEST_UNPUNCTUATED):
                return " ".join(tokens[first:second])
    return None


def _sound_the_same(one: Sequence[str], other: Sequence[str]) -> bool:
    first, second = ("".join(normalised_words(" ".join(each))) for each in (one, other))
    same_figures = [*filter(str.isdecimal, first)] == [*filter(str.isdecimal, second)]
    # A list's items differ in one word, and no more alike than that is a slip of the recogniser's.
    slips = SequenceMatcher(None, one, other, autojunk=False).get_opcodes()
    swapped = (("".join(one[a:b]), "".join(other[c:d])) for tag, a, b, c, d in slips if tag == "replace")
    return (
        same_figures
        and SequenceMatcher(None, first, second, autojunk=False).ratio() >= _ALIKE
        and all(SequenceMatcher(None, *pair).ratio() >= 0.6 for pair in swapped)
    )


def _is_wording(words: Sequence[str], fewest: int) -> bool:
    """A number or a spelling may be given twice on purpose."""
    plain = [word for word in normalised_words(" ".join(words)) if word.isalpha() and len(word) > 1]
    return len(words) >= fewest and len(plain) >= min(fewest, 3)
