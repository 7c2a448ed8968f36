"""Answers to questions about the caller's situation, which neither a fact nor the phone gives."""

import re

_PROBLEMS = {
    "signal": "The problem is that I have no service.",
    "speed": "The problem is with mobile data.",
    "mms": "The problem is with picture messages.",
}
_ASKS_WHICH_PROBLEM = re.compile(r"\b(?:what is the|which|what (?:kind|type) of) (?:problem|issue)\b.* or ")
_ANSWERS = {
    r"(?:calling|talking|speaking) (?:to |with )?(?:me |us )?(?:from|on) (?:the|that|this|your|a|another) "
    r"(?:\w+ )?(?:phone|device)": "I am calling from another phone.",
    r"^is (?:the|that|this) (?:number|line) (?:that )?you (?:gave|provided)": "Yes, that is the one.",
    r"(?:have|did) you (?:\w+ ){0,4}(?:drop|damage|install)\w*"
    r"|(?:have|did) you (?:\w+ ){0,2}update\w* (?:\w+ ){0,2}(?:phone|software)": "Not that I know of.",
    r"(?:have|got|is) (?:the|your|that) (?:\w+ )?(?:phone|device) (?:\w+ )?(?:(?:with|on|near) you\b|handy"
    r"|nearby|there|\w+ hand\b|in front)": "Yes, I have it here.",
    r"every ?(?:where|app)|all (?:apps|the time)"
    r"|certain (?:spots|places|apps)": "It seems to be the same throughout.",
    r"when did (?:\w+ ){1,3}(?:start|begin|notice)|how long (?:ha|is)|since when"
    r"|been (?:doing|like|going on|happening)": "I'm not sure when it started.",
    r"(?:have|did) you (?:already )?tr(?:y|ied) (?!\w*(?:ing|end) (?:a|an|the) (?:pic|mms|photo))": (
        "I have only done what you asked so far."
    ),
    r"(?:what|which) (?:\w+ ){0,3}(?:make|model|(?:kind|type|sort) of (?:phone|device))\b(?! sure)"
    r"|iphone or (?:an )?android|android or (?:an )?iphone": "I'm not sure of the model.",
    r"(?:know|have|remember) (?:the|your) (?:sim )?(?:pin|puk)\b": "No, I don't know that code.",
}


def which_problem(asked: str, test: str | None) -> str | None:
    """The answer to a question that lists the kinds of problem."""
    return _PROBLEMS[test] if test and _ASKS_WHICH_PROBLEM.search(asked) else None


def answers_to(asked: str) -> list[str]:
    return [answer for question, answer in _ANSWERS.items() if re.search(question, asked)]
