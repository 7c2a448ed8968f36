"""A turn cut into sentences, and each of those into parts that hold one verb at most."""

import re
from collections.abc import Iterator, Sequence

from voicebench.caller.scripted import Clause
from voicebench.caller.scripted.words import plain
from voicebench.language.tokens import any_of

from .grammar import LEAD_IN, OBJECT, REQUEST, VERBLESS, VERBS, Part, either, mood_of
from .terms import tokenised

# The rest of such a sentence is for another day, or for a caller who wants something else.
_IF_EVER = re.compile(
    rf"{LEAD_IN}(?:(?:if|should|in case) (?:you (?:need (?!to)\w+|have any (?!@)\w+|run into|encounter"
    r"|would (?:rather|prefer))"
    r"|there is anything (?:else|more)|anything (?:else|comes)"
    r"|.*\b(?:ever|happens again|in the future|comes up"
    r"|acts up|again later)\b)|(?:for )?(?:next time|in (?:the )?future|future reference"
    r"|(?:a |one )?(?:quick )?tip\b|remember to .* (?:after|when)\b)|whenever you travel"
    r"|(?:when|once) you (?:get|are) (?:back )?home)"
)
_RECAP = any_of(
    r"to (?:summari[sz]e|recap|sum up)|(?:a|quick|in) (?:summary|recap)"
    r"|what we (?:did|have done|fixed|changed)"
)
_ACKNOWLEDGES = re.compile(r"good|great|perfect|noted|got it|understood")
_ONLY_A_REQUEST = any_of(r"please|and (?:tell me|let me know)")
# "You will need to restart, but reset it first."
_PUTS_OFF_THE_REST = re.compile(r"but (?:.* )?first\b")

_IS = re.compile(r"(?<![Ll]et)['’]s(?= (?:on|off|back|already|still|now|fine|good)\b)")
_CALL_BRACKET = re.compile(r"\(\)|(?<=\w)\(")  # as in "run_speed_test()"
_BREAK = re.compile(
    r" ?, ?|(?<=\bdo is) | (?=(?:and|(?<!\band )then|but|because|since|once(?! more| again)|whenever|while"
    r"|until|before|without|unless|so \S+|now that) )"
    r"| (?=that (?:can|could|may|might) (?!you))"
    r"|(?<!know)(?<!see)(?<!check)(?<!tell me)(?<!verify)(?<!confirm)(?<!find)(?<! or) (?=if )"
    r"|(?<=\bif so) |(?<=\bif not) "
    r"|(?<=\bis missing) (?=@reseat|take|reset|grant|allow)"
    r"|(?<=\bis on) (?=turn|switch|dis)|(?<=\bis off) (?=turn|switch|enable)|(?<=\bit is) (?=turn |switch )"
)
_BEFORE_A_VERB = either(
    "to, you, and, then, please, us, not, never, can, will, the, a, an, of, also, just, now, should, may, "
    "might, i, we, they, me, by, if, try, quick, whether, what, there, how, why, so, would, could, must, "
    "your, another, people, folks, customers, ahead, or, ever, accidentally, often, usually, "
    "sometimes, best, say, is, are, be, been, do, does, did"
)
# With no punctuation to go by, a sentence is taken to start at a verb with an object and no subject.
_UNMARKED_START = re.compile(
    rf"(?<![@\w])(?!{_BEFORE_A_VERB} )([@\w]+) (?=(?!set to )(?:(?:just|now) )?{VERBS} {OBJECT}"
    r"|(?:@speed again|check|try|@restart|@reseat|please|let us|i will|i would|now (?:find|open|go)"
    r"|is the @\w+|you will|is @\w+|any @\w+"
    r"|(?:could|can|would|are|do) you)\b)"
)


def sentences(clauses: Sequence[Clause]) -> Iterator[list[Part]]:
    sentence: list[Part] = []
    is_recap = is_put_aside = False
    for clause in clauses:
        pieces = re.split(r"[,>›→—–(]|\)(?=\s)| - ", _CALL_BRACKET.sub(" ", _IS.sub(" is", clause.text)))
        words = tokenised(", ".join(filter(None, map(plain, pieces))))
        text = clause.text.rstrip("\"')”")
        is_marked = text.endswith((".", "?", "!", ":"))
        if not is_marked:
            words = _UNMARKED_START.sub(r"\1, ", words)
        is_asked = clause.asks and (text.endswith("?") or not _ONLY_A_REQUEST.search(clause.words))
        is_recap = bool(_RECAP.search(words)) or (is_recap and not clause.asks and not REQUEST.search(words))
        for part in filter(None, map(str.strip, _BREAK.split(re.sub(", please$", " please", words)))):
            is_put_aside = is_put_aside or bool(_IF_EVER.match(part))
            previous = sentence[-1] if sentence else Part("", "statement")
            mood = mood_of(part, previous, is_asked=is_asked)
            if _ACKNOWLEDGES.fullmatch(part):  # "Roaming on, good" only repeats what the caller said.
                sentence = [Part(p.words, "statement") if VERBLESS.match(p.words) else p for p in sentence]
            if _PUTS_OFF_THE_REST.match(part):
                sentence = [Part(each.words, "aside") for each in sentence]
            sentence.append(Part(part, "aside" if is_put_aside or (is_recap and not is_asked) else mood))
        # "If it is on, run this:" goes on past the colon.
        if is_marked and not (text.endswith(":") and any(part.mood == "condition" for part in sentence)):
            yield sentence
            sentence, is_put_aside = [], False
    yield sentence
