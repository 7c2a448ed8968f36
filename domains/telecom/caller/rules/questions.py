"""What a question, or an order to look, wants to be told about the phone."""

import re

from voicebench.language.tokens import any_of

from ..steps import PERMISSIONS, RETEST, PhoneStep
from .grammar import LEAD_IN
from .terms import things_in

ASKS_WHAT_IT_SHOWS = any_of(
    r"is (?:it|that one)(?! okay| alright| possible)|are they|whether$"
    r"|(?:check|look at|read) (?:it|that|again)",
    r"(?:whether|if) (?:it|that) is|is that (?:\w+ )?(?:on|off|enabled|connected|set)",
    r"(?:take|have) a(?:nother)? (?:\w+ )?(?:look|peek)|you (?:have|got|use|using) (?:it|that|one)",
    r"(?:it|they|that|one) (?:says?|shows?|reads?|set to|set on|at now)|is (?:one|yours)|the name say"
    r"|see (?:it|that one)$|which one is",
    r"what (?:do |can )?you (?:can )?(?:see|get|are seeing)|what are you (?:seeing|getting)|what happen\w+",
    r"what (?:is|was) (?:there|showing|listed|in there"
    r"|the (?:name|status|result|address|url|rating) ?(?:there|now)?$)",
)
ASKS_FOR_A_RESULT = any_of(r"you (?:get|getting)|results?|rating|it at|what happen\w+")
TRIES = any_of(
    r"work(?:s|ing|ed)?(?! for you)|fix(?:ed|es)|(?:re)?solve[sd]?|help(?:s|ed)|(?:not|that) (?:help|fix)",
    r"any (?:luck|joy|good|change|difference|\w+er(?<!other)(?<!further))|(?:makes?|made) a difference",
    r"(?:it|that|things) (?:\w+ ){0,2}(?:better|fast(?:er)?|quicker)|(?:better|faster) now|improv\w+",
    r"^(?:better|faster)|restored|persists?|continues|re(?:test|try|send)|try sending",
    r"(?:try|test) (?:it |that |things )?(?:again|now|out|once more|one (?:more|last) time)"
    r"|test(?: it| that)?$",
    r"(?:another|a|one more|one last) (?:try|go|shot|whirl|spin|test)|rerun|re run",
    r"(?:run|do|repeat|try)\w* (?:the|another|that) (?:\w+ )?test|(?:the|that) test (?:again|says?|show)",
    r"(?:run|send) (?:it|that|one) (?:again|now|once more|one more)"
    r"|how (?:it|that|things) (?:goes|went|looks?|is looking)|send another",
    r"how (?:is|does|are|did) (?:it|that|everything|things|we)(?! sound)"
    r"|(?:did|does) (?:it|that) (?:send|go)",
    r"go(?:es)? through|c[oa]mes? back|do(?:es)? (?:the trick|it$|anything)|loads?|loading",
    r"^(?:is|does) the (?:issue|problem)|still (?:\w+ ){0,3}(?:problem|issue|trouble)s?",
    r"still (?:nothing|failing|the same|no good)|back in business|up and running|where we (?:are|stand)",
)
# A question too short to name anything, which asks about the last step.
NUDGE = re.compile(
    rf"{LEAD_IN}(?:(?:how|what) about (?:now|this time)|anything|result|and|now|well|verdict)(?: now| yet)?"
)


def look_in(words: str) -> list[PhoneStep]:
    """The looks and tests that these words name."""
    things = things_in(words)
    if TRIES.search(words) and set(things) <= {"data", "signal"}:
        return [PhoneStep("look", "speed" if "data" in things else "signal") if things else RETEST]
    if things:
        return [PhoneStep("look", "permissions" if name in PERMISSIONS else name) for name in things]
    if re.search(r"\b[2-5]g\b", words):
        return [PhoneStep("look", "mode" if re.search("set to|only|prefer", words) else "signal")]
    return []
