"""Patterns over plain words in which the things on a phone have become tokens such as `@airplane`."""

import re


def _either(words: str) -> str:
    """Comma-separated patterns as one group."""
    return f"(?:{'|'.join(word.strip() for word in words.split(', '))})"


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![@\w])(?:{'|'.join(patterns)})\b")


_FILLER = _either(
    "okay, alright, great, good, perfect, cool, yep, yeah, well, um, uh, so, now, next, first, second, "
    r"finally, also, just, simply, and, but, then, maybe, afterwards, after that, step (?!is)\w+, \d"
)
_LEAD_IN = f"(?:{_FILLER} )*"
_COMMANDS = _either(
    "turn, switch, toggle, flip, enable, disable, activate, deactivate, connect, disconnect, check, "
    "look, see, verify, confirm, run, test, try, send, resend, reset, restore, @restart, @reseat, "
    "remove, take, pop, pull, eject, put, insert, set, change, choose, select, pick, grant, allow, give, "
    "open, go, head, tap, hit, press, pay, accept, approve, complete, make, ensure, power, use, tell, "
    "read, have a, review, perform, do a, shut, stop, find, swipe, navigate, let me know, share, report, "
    "glance, peek, mind"
)
_FUNCTION_WORDS = _either(
    "to, you, and, then, please, us, not, can, will, the, a, an, of, also, just, now, should, may, "
    "might, i, we, by, if, try, that, quick, whether, what, there, how, why, so, would, you have, it is, "
    "can not"
)

# Where one part of a sentence ends and the next begins
BREAK = re.compile(
    r" ?, ?| (?=(?:and|then|but|because|since|once|until|before|without|unless|so \w+) )"
    r"|(?<!know)(?<!see)(?<!check)(?<!tell me)(?<!verify)(?<!confirm)(?<!out) (?=if )"
    r"|(?<=\bif so) |(?<=\bif not) "
    r"|(?<=\bis on) (?=turn|switch|dis)|(?<=\bis off) (?=turn|switch|enable)|(?<=\bit is) (?=turn |switch )"
)
# With no punctuation to go by, a sentence is taken to start at one of these.
UNMARKED_START = re.compile(
    rf"(?<![@\w])(?!{_FUNCTION_WORDS} )([@\w]+) "
    r"(?=(?:check|turn|switch|flip|disconnect|run|reset|make|try|approve|@restart|@reseat|please|let us"
    r"|i will"
    r"|i would recommend|is @\w+|(?:could|can|would|are|do) you)\b)"
)

# The mood of a part
COMMAND = _any(_COMMANDS)
IMPERATIVE = re.compile(rf"{_LEAD_IN}(?:{_COMMANDS}\b|@\w+ (?:back )?(?:on|off)$)")
ORDERS = _any(
    r"please|(?:can|could|would|will) you|let us|recommend|suggest|go ahead|(?:need|like|want|ask) you to",
    r"you (?:(?:will|may|might|also|just|then|now) )*(?:need to|have to|must|want to"
    r"|should(?! have| see| now| be))",
    r"you can (?:now |then )?(?!also|either)\w+|we (?:will )?(?:need|should|want)"
    r"|(?:step|fix|thing to do) is",
    r"should be (?:turned |switched )?(?:on|off|enabled|disabled|set to)(?! now)|you (?:ought|got) to"
    r"|time to",
    r"why do not|how about|would like to (?:know|see|check)|(?:needs? to|must|has to) be",
    r"do you (?:want|agree|accept)",
)
QUESTION = re.compile(rf"{_LEAD_IN}(?:is|are|was|do you|does|did|have you|has|what|which|how|any|whether)\b")
NOT_AN_ORDER = _any(
    r"(?<!why )do not|no need|not need to|never|avoid|leave|keep|later|thanks? (?:you )?for",
    r"(?:like|want) me to|(?:shall|should|may|can) i|let me (?!know)|i (?:will|can|have|am(?! wondering))",
    r"on (?:your|the) (?:line|account)|on (?:our|my) (?:end|side)",
)
SUBORDINATE = re.compile(
    rf"{_LEAD_IN}(?:since|because|once|after(?! that)|before|while|without|now that|when|as it|as this|until"
    r"|which (?!@|apps|\w+ (?:do|is|are) )|so that|so the|so it|to (?!do))"
)
CONDITION = re.compile(rf"{_LEAD_IN}(?:if|in case|unless|otherwise)\b")
BARE_CONDITION = re.compile(
    rf"{_LEAD_IN}(?:otherwise|if (?:so|yes|(?:it is|they are|you are|it does)?( ?not)?))"
)
EXPLAINS = _any(r"(?:it|this|that) (?:will|can|should|may)")

# Orders that are not put as orders
DIRECTIONS = _any(r"swipe|tap|press|go (?:in)?to|navigate|open|these steps")
HOW_TO = re.compile(rf"{_LEAD_IN}to (?:turn|switch|enable|disable|disconnect|reset|grant|@re)")
SUGGESTS = re.compile(r"ing\b|@re")
DO_THAT = _any(r"(?:do|try|trying) (?:that|this|so|both)|give (?:that|this) a (?:try|go|shot)")
ONCE_YOU_HAVE = re.compile(rf"{_LEAD_IN}(?:once|after|when) you (?:have )?(\w+?(?=ed\b)|[@\w]+)(?:ed\b)?")

# Looking
LOOKS = _any(r"check|look|see|verify|confirm|tell|know|read|whether|what|which|review|show|find out|share")
LOOKS_AGAIN = _any(
    r"is it|are they|on or off|check (?:it|that|again)|(?:whether|if) it is|(?:it|they) (?:says?|shows?)"
)
WORKING = _any(
    r"work(?:s|ing|ed)?(?! for you)|fix(?:ed|es)|(?:re)?solve[sd]?|help(?:s|ed)|(?:not|that) (?:help|fix)",
    r"any (?:luck|better|change|difference|faster)|better now|improv\w+|restored|persists?|continues",
    r"(?:try|test) (?:it |that )?(?:again|now|out)|another try|(?:re)?run (?:the|another|that) test|retest",
    r"how it goes|how (?:is|does) (?:it|that|everything)|go(?:es)? through|comes? back|does the trick",
    r"^(?:is|does) the (?:issue|problem)|still (?:\w+ ){0,3}(?:problem|issue|trouble)s?",
)

# Changing
CHANGES = _any(
    r"(?:turn|switch|toggl|flip|enabl|disabl|activat|deactivat|connect|disconnect)(?:e|ing|ping)?",
    r"(?:tak|shut|stop|tap|set|put|power)(?:e|ing|ping|ting)?|make sure|ensure|be|get|we need",
    r"^(?:\w+ )?@\w+ (?:back )?(?:on|off)$",
)
OFF = _any(
    r"off|disabl\w+|deactivat\w+|disconnect\w*|out of|stop|no @\w+|not (?:on|enabled|active|connected)"
)
ON = _any(
    r"on(?! (?:your|the|this|my) (?:@phone|settings))|enabl\w+|activat\w+|active|(?:re)?connect(?:ed|ing)?"
)
FLIP = _any(r"toggl(?:e|ing)|flip")
PRONOUN = _any(r"it|that|this|them|feature|setting|option|switch|disconnect$")
RESEATS = _any(r"out|remov\w+|eject|insert\w*|back in|seat")
RESETS = _any(r"reset\w*|restor(?:e|ing)|defaults?")
POWERS_DOWN = _any(
    r"(?:turn|switch|power|shut)\w* (?:off|down) (?:your|the) @phone",
    r"(?:turn|switch|power|shut)\w* (?:your|the) @phone (?:off|down|@cycle)",
)
PAYS = _any(r"pay(?:ing)?")
ACCEPTS = _any(r"make(?! sure)|accept\w*|approve|complete|settle|proceed|authori[sz]e")
GRANTS = _any(r"grant\w*|allow\w*|giv(?:e|ing)|enabl\w+|add|on|make sure|ensure")
CHOOSES = _any(r"(?:set|chang|switch|choos|select|pick|updat|mov|tap|put)\w*|make sure|ensure")
NEWEST = _any(r"auto\w*|newest|newer|fast\w+|higher")
