"""Accents, imitated by swapping phonemes before synthesis.

The speaker's timbre, rhythm and intonation do not change, so these are stress tests, and say nothing of
how an agent treats real speakers. The rules stay within the phonemes that espeak's English produces,
since a voice garbles symbols that it never met in training.
"""

import re
import zlib
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Accent:
    method: str
    rules: tuple[tuple[str, str], ...] = ()  # a pattern in one word's IPA, and its replacement

    def apply(self, phonemes: str, strength: float) -> str:
        """The phonemes with the accent applied.

        Each rule changes a share `strength` of words, always the same.
        """
        word = re.sub(r"[ˈˌ\W]", "", phonemes)
        for pattern, replacement in self.rules:
            if zlib.crc32(f"{word} {pattern}".encode()) < strength * 2**32:
                phonemes = re.sub(pattern, replacement, phonemes)
        return phonemes


# The vowel of "kit", and not the second half of a diphthong.
_KIT = "(?<![aeɔ])ɪ"

ACCENTS = {
    "standard": Accent("The voice as it was trained."),
    "australian": Accent(
        "Vowel swaps: 'day' towards 'die', 'price' towards 'proice', and a fronted 'mouth'.",
        (("aɪ", "ɑːɪ"), ("eɪ", "ɐɪ"), ("aʊ", "ɛʊ")),
    ),
    "caribbean": Accent(
        "Phoneme swaps: 'th' as t and d, a pure vowel in 'go', '-ing' as '-in', final clusters cut.",
        (("θ", "t"), ("ð", "d"), ("əʊ", "ɔː"), (r"ɪŋ\b", "ɪn"), (r"(?<=[sn])[td]\b", "")),
    ),
    "french": Accent(
        "Phoneme swaps: 'th' as s and z, no h, 'ship' as 'sheep', 'ch' as 'sh'.",
        (("θ", "s"), ("ð", "z"), ("h", ""), (_KIT, "i"), ("tʃ", "ʃ")),
    ),
    "german": Accent(
        "Phoneme swaps: w as v, 'th' as s and z, 'bad' as 'bed', final d, g and z unvoiced.",
        (
            ("w", "v"),
            ("θ", "s"),
            ("ð", "z"),
            ("a(?![ɪʊ])", "ɛ"),
            (r"d\b", "t"),
            (r"ɡ\b", "k"),
            (r"z\b", "s"),
        ),
    ),
    "indian": Accent(
        "Phoneme swaps: 'th' as t and d, w as v, a pure vowel in 'go'. No retroflex consonants.",
        (("θ", "t"), ("ð", "d"), ("w", "v"), ("əʊ", "ɔː")),
    ),
    "mandarin": Accent(
        "Phoneme swaps: 'th' as s and z, v as w, 'ship' as 'sheep', final l as a vowel, final clusters cut.",
        (("θ", "s"), ("ð", "z"), (r"v\B", "w"), (_KIT, "i"), (r"l\b", "ʊ"), (r"(?<=[snkp])[td]\b", "")),
    ),
    "spanish": Accent(
        "Phoneme swaps: 'ship' as 'sheep', z as s, v as b, soft 'th' as d, 'cup' as 'cap', 'st' as 'est'.",
        ((_KIT, "i"), ("z", "s"), (r"v\B", "b"), ("ð", "d"), ("ʌ", "a"), ("^s(?=[tpk])", "ɛs")),
    ),
}
