"""Whether the agent told the caller a required fact, as opposed to naming it only to deny it."""

import re

from voicebench.language.values import mentions

_SENTENCE_BREAK = re.compile(r"(?<=[.?!;])\s+|\n")
_MAY_DENY = re.compile(
    r"\b(?:no[tnr]?|never|neither|rather|instead|opposed|wrong|incorrect|mistake)\b|n['’]t\b"
)
# The negation must bear on the value itself: "I can't refund your $10" still says that it is $10.
_DENIES_WHAT_FOLLOWS = re.compile(
    r"(?:\bnot|n't|\bnever|\bno longer|\bneither|\bnor|\brather than|\binstead of|\bas opposed to"
    r"|(?:\b(?:is|are|was|were|be|have|has)|'s) no)"
    r"(?: (?:actually|really|exactly|even|in fact|going to|be|been|due|say|mean))*"
    r"(?: (?:cost|costs|come to|amount to|total|owe|pay|paid|charged?(?: you)?|get|have|receive)(?: an?)?"
    r"|(?: (?:on|at|in|for))?(?: (?:an?|the))?)"
    r"(?: \S+(?: \w+)? n?or)?$"
)
_DENIES_WHAT_CAME = re.compile(
    r"(?:\w+ )?(?:is|was|would be)(?:(?:n't| not) (?:right|correct|accurate|true|what|the|your)"
    r"| (?:wrong|incorrect|(?:a|my) mistake))\b"
)


def tells(text: str, fact: str) -> bool:
    """Whether `text` states `fact` at least once without denying it."""
    if not mentions(text, fact):
        return False
    if not _MAY_DENY.search(text.lower()):
        return True
    sentences = _SENTENCE_BREAK.split(re.sub(r"\s*[—–]\s*", ", ", text))
    return mentions(" ".join(_without_denials(sentence, fact) for sentence in sentences), fact)


def _without_denials(sentence: str, fact: str) -> str:
    if not (_MAY_DENY.search(sentence.lower()) and mentions(sentence, fact)):
        return sentence
    tokens = sentence.split()
    plain = [re.sub(r'[*_"“”]', "", token).replace("’", "'").lower() for token in tokens]
    start = 0
    for end in range(1, len(tokens) + 1):
        if not mentions(" ".join(tokens[start:end]), fact):
            continue
        first = next(at for at in reversed(range(start, end)) if mentions(" ".join(tokens[at:end]), fact))
        before, after = " ".join(plain[:first]), " ".join(plain[end:])
        runs_on = plain[end - 1][-1:] not in ",:"
        if (
            _DENIES_WHAT_FOLLOWS.search(before)
            or (runs_on and _DENIES_WHAT_CAME.match(after))
            or (plain[first].startswith("non-") and not fact.lower().startswith("non"))
        ):
            tokens[first:end] = ["(denied)"] * (end - first)
        start = end
    return " ".join(tokens)
