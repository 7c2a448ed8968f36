"""Word times from a synthesiser that times each character."""

from collections.abc import Sequence

from voicebench.log.events import Word


def words_from_characters(text: str, characters: Sequence[Word]) -> tuple[list[Word], int] | None:
    """The words of `text` and the count of characters that they took, if the characters begin with it.

    Punctuation is left out of a word's time, as it holds the pause that follows.
    """
    marks = [(index, each) for index, each in enumerate(characters) if each.text.strip()]
    words: list[Word] = []
    used = end = 0
    for token in text.split():
        own = [each for _, each in marks[used : used + len(token)]]
        if "".join(each.text for each in own) != token:
            return None
        used += len(token)
        voiced = [each for each in own if each.text.isalnum()]
        start = max(end, voiced[0].start) if voiced else end
        end = max(start, voiced[-1].end) if voiced else end
        if voiced and end == start:  # alignments of long texts are known to collapse
            return None
        words.append(Word(token, start, end))
    return words, marks[used - 1][0] + 1 if used else 0
