"""Whether a turn is in a language that the rules cannot read."""

import re
from collections.abc import Sequence

from voicebench.language import vocabulary

_ENGLISH = frozenset(
    """the and you your is are was will would can to of for that this it with have has be please thanks thank
    yes yeah okay ok not what how my i we on at or if there from shall want need all any our back ending now
    hello goodbye sorry done anything else until next just been about
    """.split()  # noqa: SIM905
).union(vocabulary.SMALL)
# The commonest words of Spanish, French, German, Portuguese, Italian, Dutch and Polish that English lacks.
_OTHER = frozenset(
    """el los las su sus que por para con una del está usted sí gracias favor ha sido y es de la en un
    le les votre vous je est une pour et oui merci été avec du das der ich ihre ihr sie und ist nicht für ja
    bitte danke wurde den ein eine você seu sua não sim foi obrigado uma il di che è sì grazie suo stato
    het een uw ik niet voor tak nie się jest proszę na
    """.split()  # noqa: SIM905
)
_WORD = re.compile(r"[^\W\d_]+")
_LAST_LATIN = "ɏ"
_ENOUGH = 8  # lower-case words, among which English would have one of its commonest


def is_foreign(tokens: Sequence[str]) -> bool:
    words = _WORD.findall(" ".join(tokens))
    lower = [word.lower() for word in words]
    english, other = (sum(word in common for word in lower) for common in (_ENGLISH, _OTHER))
    if 2 * sum(word[0] > _LAST_LATIN for word in words) > len(words):
        return True
    if other > english and (other >= 2 or len(words) <= 3):
        return True
    has_accents = any(not word.isascii() for word in words if word.islower())
    return not english and (
        has_accents or (sum(map(str.islower, words)) >= _ENOUGH and ":" not in "".join(tokens))
    )
