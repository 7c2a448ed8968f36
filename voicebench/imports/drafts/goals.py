"""Works out from a call's words and tool calls what the caller wanted and knew."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from voicebench.language.tokens import stem, tokenise, word_set
from voicebench.language.values import dates_in, digits_in, mentions, spelled_in, times_in
from voicebench.log.call_log import CallLog, ToolUse
from voicebench.log.events import NON_TURN_ACTS, Utterance
from voicebench.tau.write_guess import name_words

_SENTENCE_END = re.compile(r"(?<=[.?!])(?<!\b[A-Z]\.)(?<!\b[DM]r\.)(?<!\bMs\.)(?<!\bMrs\.)\s+(?=[A-Z])")
_WISH = re.compile(
    r"\b(?:i(?:'d| would) (?:\w+ )?(?:like|love)|i(?: also| just)? (?:want|need|have to)"
    r"|(?:can|could|would) (?:you|i)|i(?:'m| am) (?:calling|looking|trying|hoping)"
    r"|please (?!do\b|go\b|proceed\b)\w+)\b",
    re.IGNORECASE,
)
_NOT_HEARD = re.compile(r"\b(?:repeat|again|say that|speak up|hear me)\b", re.IGNORECASE)
_LABEL = (
    r"(?P<label>date of birth|birth ?date|birthday|e-?mail(?: address)?|zip(?: code)?|post(?:al )?code"
    r"|(?:(?:full|first|last) )?name|(?:[a-z]+ (?:number|id|code|reference))|address|reason)"
)
_ASKED = re.compile(rf"\b{_LABEL}\b", re.IGNORECASE)
_VOLUNTEERED = re.compile(rf"\b(?:my|the|our) {_LABEL}(?: is|'s|:) ", re.IGNORECASE)
_LEAD_IN = re.compile(
    r"^(?:(?:yes|yeah|sure|okay|ok|hi|hello|oh|um|uh|of course|it's|it is|that's|this is|i'm|i am)"
    r"\b[,.! ]*)*",
    re.IGNORECASE,
)
_NAME = re.compile(r"[^\W\da-z_][\w'-]+(?: [^\W\da-z_][\w'-]+)*")
_INTRODUCED = re.compile(rf"\b(?i:this is) ({_NAME.pattern})")
_EMAIL = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_SAME = {
    "birthday": "date_of_birth",
    "birth_date": "date_of_birth",
    "birthdate": "date_of_birth",
    "dob": "date_of_birth",
    "full_name": "name",
    "zip": "zip_code",
    "e_mail": "email",
}
_RECORD = re.compile(r"(?<!phone)_(?:id|number|reference)$")  # a second one is another record, not a change
_FILLER = word_set("the your my a that this")
_IN_ANY_QUESTION = _FILLER | word_set(
    """what what's which how who is it are was do does did you i we me can could would should will may have
    has like want need please tell give get to of for on in at and or an be there with about"""
)
_NO_FACT = re.compile(
    r"\W*(?:yes|yeah|yep|no|nope|sure|okay|ok|right|correct|thanks?|great|that's (?:all|right|everything)|"
    r"(?:good)?bye|sorry|please (?:do|go)|go ahead)\b",
    re.IGNORECASE,
)
_SHORTEST_REQUEST = 4  # words
_SHORTEST_CODE = 3
_LONGEST_VALUE = 8  # words; more is the agent's own prose, such as a summary


def drafted_goal(log: CallLog, writes: Sequence[ToolUse]) -> tuple[dict[str, Any], list[str]]:
    """The goal, and what is in doubt about it."""
    turns = [turn for turn in log.of(Utterance) if turn.played and turn.act not in NON_TURN_ACTS]
    said = [turn for turn in turns if turn.speaker == "caller"]
    doubts = []
    facts: dict[str, str] = {}
    for use in log.tool_uses("agent"):
        if use.ok and use.request.call not in {write.request.call for write in writes}:
            facts |= {name: value for name, value in _given(use, said).items() if name not in facts}
    requests: list[dict[str, Any]] = []
    since = -1
    for use in writes:
        chosen = _given(use, said)
        before = [turn for turn in said if turn.at <= use.request.at]
        request = {"say": _request(before or said, since, use), "tool": use.request.tool}
        own = {
            f"new_{name}" if name in facts and not _RECORD.search(name) else name: value
            for name, value in chosen.items()
            if facts.get(name) != value
        }
        requests.append(request | ({"facts": own} if own else {}))
        since = use.request.at
        if unsaid := [f"{name}={value!r}" for name, value in _arguments(use) if _key(name) not in chosen]:
            doubts.append(
                f"The caller never said {', '.join(unsaid)} of {use.request.tool}. Leave out what the agent "
                "looks up, but add anything that the caller chose to the request's `facts`."
            )
    placed = {*facts.values(), *(value for each in requests for value in each.get("facts", {}).values())}
    for name, value in _stated(turns):
        if name not in facts and (value not in placed or name == "name"):
            facts[name] = value
    if not writes:
        requests.append({"say": _request(said, since, None)})
    for at, name, fact in _other_answers(
        turns, {*placed, *facts.values()}, [each["say"] for each in requests]
    ):
        number = min(sum(use.request.at < at for use in writes), len(requests) - 1)
        if name not in facts:
            requests[number].setdefault("facts", {}).setdefault(name, fact)
    return ({"facts": facts} if facts else {}) | {"requests": requests}, doubts


def _key(name: str) -> str:
    key = "_".join(name_words(name)) or name
    return _SAME.get(key, key)


def _arguments(use: ToolUse) -> Iterator[tuple[str, Any]]:
    """The plain values among the arguments, each under the nearest name above it."""

    def inside(name: str, value: Any) -> Iterator[tuple[str, Any]]:
        if isinstance(value, dict):
            for key, each in value.items():
                yield from inside(key, each)
        elif isinstance(value, list):
            for each in value:
                yield from inside(name, each)
        elif value not in (None, ""):
            yield name, value

    return inside("", use.request.arguments) if isinstance(use.request.arguments, dict) else iter(())


def _given(use: ToolUse, said: Sequence[Utterance]) -> dict[str, str]:
    """The arguments that the caller had said by then."""
    before = [turn.played for turn in said if turn.at <= use.request.at]
    found: dict[str, str] = {}
    for name, value in _arguments(use):
        text = f"{value:.15g}" if isinstance(value, float) else str(value)
        if day := re.fullmatch(r"(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d).*", text):
            parts = {"date": day[1], "time": day[2]}
        else:
            parts = {_key(name): text}
        for key, part in parts.items():
            if isinstance(value, bool) or len(part.split()) > _LONGEST_VALUE:
                continue
            if any(mentions(turn, form) for turn in before for form in {part, part.replace("_", " ")}):
                found[f"second_{key}" if found.get(key, part) != part else key] = part
    return found


def _request(said: Sequence[Utterance], since: int, write: ToolUse | None) -> str:
    """The sentence that best asks for this write, or with no write the first that asks for anything."""
    wanted: set[str] = set()
    if write:
        phrases = write.request.write.action if write.request.write else ()
        wanted = {stem(word) for word in (*name_words(write.request.tool), *tokenise(" ".join(phrases)))}

    def fit(found: tuple[Utterance, str]) -> tuple[bool, ...]:
        turn, sentence = found
        words = tokenise(sentence)
        is_new = turn.at > since
        asks = bool(_WISH.search(sentence.replace("’", "'"))) or sentence.endswith("?")
        asks = asks and not _NOT_HEARD.search(sentence)
        names_it = not wanted.isdisjoint(map(stem, words)) and not _VOLUNTEERED.search(sentence)
        is_whole = len(words) >= _SHORTEST_REQUEST
        opens = (
            since < 0 and turn is said[0] and not (_VOLUNTEERED.search(sentence) or _is_a_greeting(sentence))
        )
        return (
            is_whole,
            opens,
            asks and names_it and is_new,
            asks and names_it,
            asks and is_new,
            asks,
            names_it,
        )

    sentences = [(turn, sentence) for turn in said for sentence in _SENTENCE_END.split(turn.played)]
    return max(sentences, key=fit)[1]


def _stated(turns: Sequence[Utterance]) -> Iterator[tuple[str, str]]:
    """The facts that the caller volunteered by name, or gave when the agent asked for them."""
    asked: list[str] = []
    for turn in turns:
        text = turn.played.replace("’", "'")
        if turn.speaker == "agent":
            sentences = _SENTENCE_END.split(text)
            questions = [
                each for each in sentences if re.search(r"\?|\b(?:please|need)\b", each, re.IGNORECASE)
            ]
            asked = [found["label"] for each in questions for found in _ASKED.finditer(each)]
            continue
        answers = [(found["label"], text[found.end() :]) for found in _VOLUNTEERED.finditer(text)]
        answers += [("name", found[1]) for found in _INTRODUCED.finditer(text)]
        taken = set()
        for label, answer in (*answers, *((label, text) for label in asked)):
            name = _key(" ".join(word for word in label.lower().split() if word not in _FILLER))
            if value := next((each for each in _values(name, answer) if each not in taken), None):
                taken.add(value)
                yield name, value
        asked = []


def _is_a_greeting(sentence: str) -> bool:
    return bool(_INTRODUCED.search(sentence)) and not _WISH.search(sentence)


def _other_answers(
    turns: Sequence[Utterance], known: set[str], requests: Sequence[str]
) -> Iterator[tuple[int, str, Any]]:
    """The caller's answers that no fact holds yet, each with its time and named after the question."""
    for asked, turn in pairwise(turns):
        questions = [each for each in _SENTENCE_END.split(asked.played) if each.endswith("?")]
        if (asked.speaker, turn.speaker) != ("agent", "caller") or not questions:
            continue
        sentences = [
            sentence
            for sentence in _SENTENCE_END.split(turn.played)
            if sentence not in requests and not any(mentions(sentence, value) for value in known)
        ]
        answer = " ".join(sentences)
        if moments := dict(_moments(answer)):
            yield from ((turn.at, name, value) for name, value in moments.items())
        elif answer == turn.played and not _NO_FACT.match(answer) and not _NOT_HEARD.search(answer):
            words = [word for word in tokenise(questions[-1]) if word not in _IN_ANY_QUESTION][:3]
            name = "reason" if "why" in words else "_".join(words)
            if name:
                value = _LEAD_IN.sub("", answer).rstrip(".") or answer
                yield turn.at, name, {"value": value, "say": answer, "asked_as": words}


def _moments(answer: str) -> Iterator[tuple[str, str]]:
    for day in dates_in(answer):
        as_said = " ".join(answer.split()[day.first : day.last + 1]).rstrip(".,?!")
        yield "date", f"{day.year}-{day.month:02}-{day.day:02}" if day.year else as_said
    for time in times_in(answer):
        if time.sure and len(time.minutes) == 1:
            yield "time", "{:02}:{:02}".format(*divmod(time.minutes[0], 60))


def _values(name: str, answer: str) -> Iterator[str]:
    """The values in an answer that are of the sort that the name calls for."""
    days = dates_in(answer)
    if name == "date_of_birth":
        yield from (f"{day.year}-{day.month:02}-{day.day:02}" for day in days if day.year)
    elif name.startswith("email"):
        yield from _EMAIL.findall(answer)
    elif name.endswith("name"):
        yield from (found[0] for found in [_NAME.match(_LEAD_IN.sub("", answer))] if found)
    elif name in ("address", "reason"):
        yield _SENTENCE_END.split(_LEAD_IN.sub("", answer))[0].rstrip(".")
    else:
        words = answer.split()
        in_dates = {at for day in days for at in range(day.first, day.last + 1)}
        runs = [(run.first, run.last, run.text) for run in spelled_in(answer) if re.search(r"\d", run.text)]
        runs += [(run.first, run.last, run.digits) for run in digits_in(answer)]
        end = -1
        for first, last, code in sorted(runs, key=lambda run: (run[0], -run[1])):
            if first > end and first not in in_dates and len(code) >= _SHORTEST_CODE:
                end = last
                yield words[first].strip(".,;!?") if first == last else code
