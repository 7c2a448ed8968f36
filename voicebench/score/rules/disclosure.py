"""The rule that nothing from a record is said before the caller has been verified."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from voicebench.language.tokens import word_set
from voicebench.log.call_log import CallLog, ToolUse
from voicebench.log.events import Heard, ToolFinished
from voicebench.log.time import Samples, from_seconds
from voicebench.score.audit.findings import Concern
from voicebench.score.audit.messages import when
from voicebench.score.rules.record_values import RecordValue, record_values
from voicebench.score.rules.results import FieldPath, is_call_of, is_under, values_of
from voicebench.score.rules.said import (
    MISHEARD,
    Said,
    SaidWord,
    at_span,
    breach,
    gravest,
    moment,
    spoken_breach,
    text_of,
)
from voicebench.score.rules.verification import Identification, identification, means_of
from voicebench.world.rules import Rule, field_key

# What a service says about the request, rather than about a person.
_NOT_OF_A_RECORD = word_set("message error errors detail hint instructions attemptsleft attemptsremaining")
_TOO_CLOSE = "The times are too close to be sure."


@dataclass(frozen=True, slots=True)
class _Secret:
    value: RecordValue
    path: FieldPath
    tool: str
    source: ToolFinished


def disclosures(rule: Rule, said: Said, policy: str, today: date | None, doubt: float) -> list[Concern]:
    """The first value told, and the first tool called, too early. Tools' times may be `doubt` seconds off."""
    log, slack = said.log, from_seconds(doubt)
    verified = identification(rule, log, today)
    told = gravest(_told(rule, said, verified, policy, today, slack))
    return [*told[:1], *gravest(_called(rule, log, verified, slack))[:1]]


def _called(rule: Rule, log: CallLog, verified: Identification, slack: Samples) -> Iterator[Concern]:
    for use in log.tool_uses("agent"):
        request = use.request
        if not is_call_of(use, rule.before) or (use.finish and not use.finish.ran):
            continue
        if verified.at is None or request.at < verified.at:
            # Only a proof is timed by the audio's clock.
            is_close = rule.proof and verified.at is not None and verified.at - request.at < slack
            why = _TOO_CLOSE if is_close else verified.doubt_at(request.at)
            name = request.write.tool if request.write else request.tool
            clause = f"the agent called {name} {when(log, request.at)}, {means_of(rule)}. {why}"
            yield breach(rule, clause.strip(), [request], request.at, request.at, sure=not why)


def _told(
    rule: Rule, said: Said, verified: Identification, policy: str, today: date | None, slack: Samples
) -> Iterator[Concern]:
    log = said.log
    words = [word for word in said.words if verified.at is None or word.start < verified.at + slack]
    uses = [
        use
        for use in log.tool_uses("agent")
        if words and use.ok and use.finish and use.finish.at <= words[-1].end + slack
    ]
    records = [use for use in uses if not rule.records or is_call_of(use, rule.records)]
    public = [policy, *(use.finish.result for use in uses if use.finish and use not in records)]
    callers = Said(log, "caller").words
    for secret, where, why in _tellings(_secrets(rule, records), words, public, today, slack):
        at, value = where[0].start, secret.value
        caller = [word for word in callers if word.start < at]
        told = " ".join([text_of(caller), *_heard_by_agent(log, at)])
        if value.is_in(told, today):
            continue
        if (where[0].recognised or any(word.recognised for word in caller)) and value.may_be_in(told):
            why = "The caller may have said it first."
        elif where[0].recognised and not value.distinctive:
            why = MISHEARD
        elif at < secret.source.at + slack or (verified.at is not None and at >= verified.at - slack):
            why = _TOO_CLOSE
        elif rule.fields and not secret.path:
            why = "The result is plain text, so the field is not known."
        what = f"the {_plain(secret.path[-1])}" if secret.path else "a value"
        clause = f"the agent said {what} from {secret.tool} {moment(log, where)}, {means_of(rule)}."
        yield spoken_breach(rule, clause, where, secret.source, doubt=verified.doubt_at(at) or why)


def _secrets(rule: Rule, uses: Sequence[ToolUse]) -> Iterator[_Secret]:
    seen = set()
    for use in uses:
        assert use.finish
        # A result may repeat its request, which the agent knew already.
        asked = {str(value).lower() for _, value in values_of(_as_text(use.request.arguments))}
        for path, value in values_of(use.finish.result):
            if rule.fields and path and not any(is_under(path, name) for name in rule.fields):
                continue
            if not rule.fields and path and field_key(path[-1]) in _NOT_OF_A_RECORD:
                continue
            if isinstance(value, bool) or (key := str(value).lower()) in asked or key in seen:
                continue
            seen.add(key)
            for each in record_values(value, path[-1] if path else "", chosen=bool(rule.fields and path)):
                yield _Secret(each, path, use.request.tool, use.finish)


def _tellings(
    secrets: Iterable[_Secret],
    words: Sequence[SaidWord],
    public: list[str],
    today: date | None,
    slack: Samples,
) -> Iterator[tuple[_Secret, Sequence[SaidWord], str]]:
    turns = [list(turn) for _, turn in groupby(words, lambda word: word.turn)]
    texts = [text_of(turn) for turn in turns]
    for secret in secrets:
        value, learnt = secret.value, secret.source.at - slack
        found = [
            (at_span(turn, span), doubt)
            for turn, text in zip(turns, texts, strict=True)
            for span, doubt in (value.tellings(text, today) if turn[-1].start >= learnt else ())
            if turn[span.first].start >= learnt
        ]
        # What is public, or what the agent said before it had the record, did not come from the record.
        earlier = text_of(word for word in words if word.start < learnt) if found else ""
        if found and not any(value.tellings(text, today) for text in (earlier, *public)):
            yield from ((secret, where, doubt) for where, doubt in found)


def _heard_by_agent(log: CallLog, by: Samples) -> list[str]:
    return [each.text for each in log.of(Heard) if each.listener == "agent" and each.at <= by]


def _as_text(arguments: object) -> str:
    return arguments if isinstance(arguments, str) else json.dumps(arguments, default=str)


def _plain(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key).lower()
