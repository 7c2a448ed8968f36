"""Markup and tool calls that reached the synthesiser. Many drop symbols, so only spoken words count."""

import re
from collections import Counter
from collections.abc import Collection

from voicebench.language.tokens import any_of, tokenise
from voicebench.log.events import Utterance
from voicebench.score.audit.messages import quote
from voicebench.score.defects.defect import Defect
from voicebench.score.defects.replies import Reply

_MARKUP = re.compile(r"\*|`|(?<!\w)#+(?:\s|$)|##|__|~~|\|.*\||\]\(|</?[a-z][^<>]*>|\\n|&[a-z]+;")
_CODE = re.compile(
    r'\{\s*\\?["\']\w+\\?["\']\s*:.*|<\|?(?:tool|function)\w*.*|[\w.]*\w_\w+\s?[({].*|\w+\(\w+\s?=.*'
)

_ASTERISK = r"ast[ae]?r[aeiou](?:s[kct]|x|cks?)s?"  # as the recogniser may spell it
_SYMBOL = rf"{_ASTERISK}|star|hash(?: ?tag)?|pound(?: sign)?|number sign|underscore|tilde|backslash"
# Nobody says these to a caller.
_SURELY_MARKUP = any_of(
    rf"(?:{_ASTERISK}) (?:\w+ ){{0,8}}(?:{_ASTERISK})",
    rf"({_SYMBOL}) \1",
    r"back ?(?:tick|quote)s?",
    r"backslash n",
    r"vertical (?:bar|line) (?:\w+ ){0,8}vertical (?:bar|line)",
    r"less than (?:slash )?(?:speak|break|prosody|emphasis|say as|br|b|p|strong) (?:\w+ ){0,8}greater than",
    r"break time equals|prosody (?:rate|pitch)|say as interpret|slash (?:speak|prosody|emphasis)",
)
# These are markup if the transcript has the symbol and not the word.
_NAMES = {
    "*": any_of(_ASTERISK, r"\w*aster ?(?:risk|isk)\w*", "stars?"),
    "#": any_of("hash(?: ?tag)?", "pound", "number sign", "number number"),
    "_": any_of("underscores?"),
    "~": any_of("tildes?"),
    "|": any_of("vertical (?:bar|line)", "pipe"),
    "<": any_of("less than", "greater than", "slash", "break time", "equals"),
    "\\": any_of("backslash"),
    "](": any_of("brackets?", "https?"),
}
_KEYPAD = any_of("press", "dial", "keys?", "keypad", "password", "type")
_SURELY_A_CALL = any_of(
    r"tool (?:underscore )?(?:calls?|code) (?:\w+ ){0,8}(?:name|arguments|parameters)",
    r"functions dot \w+",
    r"(?:open|left) (?:curly )?brace",
)
_AFTER_A_NAME = r"(?:arguments?|args|parameters|(?:open|left) paren\w*|(?:\w+ ){1,3}equals?)"
_BEFORE_A_NAME = r"(?:tool (?:call|code|use)|function (?:call|name)|functions)(?: name)?"
_SLIGHT = frozenset(("underscore", "dot", "quote", "colon"))
_MOSTLY = 0.6


def has_symbols(transcript: str) -> bool:
    return bool(_MARKUP.search(transcript) or _CODE.search(transcript))


def markup(reply: Reply) -> Defect | None:
    found = [(said, words) for said in reply.utterances if (words := _markup_in(said, reply))]
    if not found:
        return None
    sentence = f"The agent read markup aloud {{when}}: {quote(found[0][1])}."
    return reply.defect("markup", sentence, [said for said, _ in found])


def tool_call(reply: Reply, tools: Collection[str]) -> Defect | None:
    found = [(said, words) for said in reply.utterances if (words := _call_in(said, reply, tools))]
    if not found:
        return None
    sentence = f"The agent read a tool call aloud {{when}}: {quote(found[0][1])}."
    return reply.defect("tool_call", sentence, [said for said, _ in found])


def _markup_in(said: Utterance, reply: Reply) -> str | None:
    written = " ".join(tokenise(said.audible()))
    marks = "" if said.recognised else " ".join(_MARKUP.findall(said.played))
    for text in (*reply.recognitions(said), said.audible()):
        words = " ".join(tokenise(text))
        if not _KEYPAD.search(words) and (match := _SURELY_MARKUP.search(words)):
            return match[0]
        for mark, name in _NAMES.items():
            unwritten = Counter(name.findall(words)) - Counter(name.findall(written))
            if mark in marks and unwritten:
                return str(next(iter(unwritten)))
    return None


def _call_in(said: Utterance, reply: Reply, tools: Collection[str]) -> str | None:
    code = None if said.recognised else _CODE.search(said.played)
    names = "|".join(" ".join(tokenise(tool)) for tool in sorted(tools) if tokenise(tool)) or "(?!)"
    named = any_of(rf"(?:{names}) {_AFTER_A_NAME}", rf"{_BEFORE_A_NAME} (?:{names})")
    # A tool may be named to the caller, underscores and all, but not with an argument's name after it.
    spelled = any_of(rf"(?:{names.replace(' ', ' underscore ')}) \w+ underscore \w+")
    for text in (*reply.recognitions(said), *([] if code else [said.audible()])):
        words = " ".join(tokenise(text))
        bare = " ".join(word for word in words.split() if word not in _SLIGHT)
        if code and _holds(bare, _code_alone(code[0]), said.played):
            return _code_alone(code[0])
        if match := _SURELY_A_CALL.search(words) or named.search(bare) or spelled.search(words):
            return match[0]
    return None


def _code_alone(text: str) -> str:
    """Without the speech that follows its last bracket."""
    return text[: max(map(text.rfind, ")}>")) + 1] or text


def _holds(heard: str, code: str, transcript: str) -> bool:
    """Whether the code's words were heard more often than the rest of the transcript accounts for."""
    rest, words = "".join(tokenise(transcript.replace(code, " "))), "".join(heard.split())
    wanted = {word for word in tokenise(code) if word.isalpha() and len(word) > 2}
    return sum(words.count(word) > rest.count(word) for word in wanted) >= max(2, _MOSTLY * len(wanted))
