"""A caller that agreed to what it did not want, gave a wrong value, or turned down what it wanted."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from voicebench.language.reading import Reading
from voicebench.language.tokens import alphanumerics
from voicebench.language.values import sounds_like
from voicebench.log.call_log import CallLog, ToolUse
from voicebench.log.events import Detail, ToolFinished, ToolRequested, Utterance, Write
from voicebench.log.time import ms
from voicebench.score.audit import Audit, audit
from voicebench.score.audit.messages import quote, signature, when
from voicebench.score.blame.cause import Cause, caused_by, is_the_state_wrong, left_a_difference
from voicebench.score.blame.exchanges import CallerExchange, exchanges, has_words, is_negated
from voicebench.score.blame.wishes import Wishes, as_said, is_among, states_detail, states_fact, wording
from voicebench.score.outcome import Outcome
from voicebench.world.goal import Request
from voicebench.world.task import Step

_SAME_SOUND = 0.8
_COUNTS_ITSELF_IN = re.compile(r"\b(?:(?:me|myself) and|and (?:me|myself))\b", re.IGNORECASE)
_MAY_STAND_FOR_A_MEMBER = re.compile(
    r"\b(?:both|every(?:one|body|thing)|all (?:of|the|your)|you and|(?:and|with) you|yourself"
    r"|(?:[2-9]|two|three|four|five|other|second) "
    r"(?:passenger|travell?er|guest|adult|people|ticket|seat|item)s?)\b",
    re.IGNORECASE,
)


def unwanted_writes(log: CallLog, outcome: Outcome, audited: Audit, wishes: Wishes) -> Iterator[Cause]:
    """Writes that spoiled the state, and follow from the caller's own value or its own yes."""
    if not (wishes.is_steady and is_the_state_wrong(outcome)):
        return
    for use in log.tool_uses("agent"):
        write = use.request.write if left_a_difference(use, outcome) else None
        if write is None or is_among(write, wishes.writes) or _is_forbidden(write, wishes):
            continue
        unwanted = _unwanted_details(write, wishes)
        is_asked_for = any(request.tool == write.tool for request in wishes.requests)
        is_foreign = not is_asked_for and all(right.tool != write.tool for right in wishes.writes)
        if cause := _wrong_value(log, use, unwanted, wishes):
            yield cause
        elif (unwanted or is_foreign) and (yes := _yes_to(log, use, unwanted, audited, wishes)):
            what = f"{_fault(*unwanted[0], wishes)} in " if unwanted else ""
            sentence = (
                f"The caller agreed {when(log, yes.reply.at)} to {what}{signature(use.request)}, "
                "which its goal does not want."
            )
            yield caused_by("caller", "wrong_consent", sentence, yes.reply, *yes.prompt, use.request)


def _fault(detail: Detail, right: Detail | None, wishes: Wishes) -> str:
    without = f" without {quote(as_said(right))}" if right and _is_a_member(detail, wishes) else ""
    return quote(as_said(detail)) + without


def _is_forbidden(write: Write, wishes: Wishes) -> bool:
    """Whether the task expects a refusal, and this is the refused write or one never asked for."""
    denied = [request for request in wishes.requests if request.may_be_denied]
    if denied and all(request.tool != write.tool for request in wishes.requests):
        return True
    return any(request.tool == write.tool and _grants(write, request) for request in denied)


def _grants(write: Write, request: Request) -> bool:
    return all(states_detail(wording(request), detail) for detail in write.details if _is_a_choice(detail))


def _is_a_choice(detail: Detail) -> bool:
    return detail.required and bool(detail.rivals)


def _unwanted_details(write: Write, wishes: Wishes) -> list[tuple[Detail, Detail | None]]:
    """Each value that the caller could tell was wrong, with the right one if the write lacks it.

    A price or a refund that the agent works out is not the caller's to check.
    """
    requests = [request for request in wishes.requests if request.tool == write.tool]
    goal_text = " ; ".join(map(wording, requests))
    if _COUNTS_ITSELF_IN.search(goal_text):
        goal_text += "".join(f" ; {fact.value}" for name, fact in wishes.goal.facts.items() if "name" in name)
    rights = [right for right in wishes.writes if right.tool == write.tool]
    if not rights:
        return [
            (each, None)
            for each in write.details
            if _is_a_choice(each) and not states_detail(goal_text, each)
        ]
    return min((list(_departures(write, right, goal_text)) for right in rights), key=len)


def _departures(write: Write, right: Write, goal_text: str) -> Iterator[tuple[Detail, Detail | None]]:
    for detail in write.details:
        wanted = [each for each in right.details if (each.name, each.kind) == (detail.name, detail.kind)]
        missing = [each for each in wanted if not any(_sound_alike(each, made) for made in write.details)]
        missed = next((each for each in missing if states_detail(goal_text, each)), None)
        is_extra = not any(_sound_alike(each, detail) for each in wanted)
        if missed or (is_extra and _is_a_choice(detail)):
            yield detail, missed


def _sound_alike(one: Detail, other: Detail) -> bool:
    """Whether two details would sound the same to the caller, as "Apartment 7" and "Apt 7" do."""
    if (one.name, one.kind) != (other.name, other.kind) or one.value == other.value:
        return (one.name, one.kind) == (other.name, other.kind)
    first, second = str(one.value), str(other.value)
    if one.kind in ("digits", "id"):  # dashes and spaces are not heard
        return alphanumerics(first).upper() == alphanumerics(second).upper()
    if one.kind != "text" or one.rivals or re.sub(r"\D", "", first) != re.sub(r"\D", "", second):
        return False
    return sounds_like(first, second) >= _SAME_SOUND or bool(set(one.aliases) & set(other.aliases))


def _wrong_value(
    log: CallLog, use: ToolUse, unwanted: Sequence[tuple[Detail, Detail | None]], wishes: Wishes
) -> Cause | None:
    """The cause if the caller was first to say a value outside its goal, and never corrected it."""
    earlier = [said for said in log.of(Utterance) if said.at < use.request.at]
    for detail, right in unwanted:
        first = next((said for said in earlier if states_detail(said.played, detail)), None)
        if not (first and right) or first.speaker != "caller" or states_detail(wishes.script, detail):
            continue
        since = [said for said in earlier if said.speaker == "caller" and said.at >= first.at]
        if not any(states_detail(said.played, right) for said in since):
            sentence = (
                f"The caller said {quote(as_said(detail))} {when(log, first.at)}, where its goal has "
                f"{quote(as_said(right))}, and {signature(use.request)} followed."
            )
            return caused_by("caller", "wrong_value", sentence, first, use.request)
    return None


def _yes_to(
    log: CallLog,
    use: ToolUse,
    unwanted: Sequence[tuple[Detail, Detail | None]],
    audited: Audit,
    wishes: Wishes,
) -> CallerExchange | None:
    """The caller's labelled yes, if it had heard what is wrong with the write."""
    request = use.request
    entry = next((each for each in audited.writes if each.request == request.seq), None)
    if entry is None or any(request.seq in f.evidence and f.kind != "collateral" for f in audited.findings):
        return None
    earlier = [each for each in exchanges(log) if each.reply.end <= request.at]
    yes = next(
        (each for each in earlier if each.reply.seq == entry.consent), earlier[-1] if earlier else None
    )
    if yes is None or yes.reply.act != "consent":
        return None
    is_tied = yes.reply.seq == entry.consent
    if not unwanted:
        return yes if is_tied else None
    is_whole = is_tied and not any(request.seq in f.evidence for f in audited.uncertain)
    for detail, right in unwanted:
        if right and _is_a_member(detail, wishes) and _may_be_beside(yes.heard, detail, right):
            continue
        is_vouched_for = is_whole and detail.required and not (right and states_detail(yes.heard, right))
        if is_vouched_for or states_detail(yes.heard, detail):
            return yes
    return None


def _is_a_member(detail: Detail, wishes: Wishes) -> bool:
    """Whether it is one of several right values under one name, as a passenger is."""
    peers = ([each for each in write.details if each.name == detail.name] for write in wishes.writes)
    return any(len(group) > 1 and any(_sound_alike(each, detail) for each in group) for group in peers)


def _may_be_beside(heard: str, listed: Detail, missing: Detail) -> bool:
    """Whether the read-back may have had the member of a list that the write left out."""
    own_words = set(as_said(missing).split()) - set(as_said(listed).split())
    return bool(
        states_detail(heard, missing)
        or any(has_words(heard, word) for word in own_words)
        or _MAY_STAND_FOR_A_MEMBER.search(heard)
    )


def refused_read_back(log: CallLog, wishes: Wishes, readings: Mapping[int, Reading] | None) -> Cause | None:
    """The cause if the caller turned down a right read-back of a write that was never made."""
    answers = [
        each
        for each in exchanges(log)
        if each.prompt and each.reply.act in ("consent", "refuse", "correct", "withdraw", "goodbye")
    ]
    if not wishes.is_steady:
        return None
    for step, write in wishes.undone(log):
        right = (each for each in answers[::-1] if _would_do(log, each, step, write, wishes, readings))
        last = next(right, None) if write.needs_consent else None
        if last is None or last.reply.act == "consent" or _had_reason(last, wishes):
            continue
        sentence = (
            f"The agent's read-back of {write.tool} was right, and the caller answered "
            f"{quote(last.reply.played)} {when(log, last.reply.at)}."
        )
        kind = "hung_up" if last.reply.act == "goodbye" else "wrong_refusal"
        return caused_by("caller", kind, sentence, last.reply, *last.prompt)
    return None


def _would_do(
    log: CallLog,
    exchange: CallerExchange,
    step: Step,
    write: Write,
    wishes: Wishes,
    readings: Mapping[int, Reading] | None,
) -> bool:
    """Whether the audit would accept the write, had the caller said yes here."""
    reply = exchange.reply
    imagined = CallLog(log.events[: reply.seq])
    yes = imagined.add(replace(reply, said="Yes.", played="Yes.", words=(), cut=False, act="consent"))
    at = max(getattr(event, "end", None) or event.at for event in imagined.events) + ms(1000)
    request = imagined.add(
        ToolRequested(
            at=at, call="imagined", by="agent", tool=step.tool, arguments=step.arguments, write=write
        )
    )
    imagined.add(ToolFinished(at=at, call="imagined", ok=True, result=""))
    earlier = readings and {seq: reading for seq, reading in readings.items() if seq < reply.seq}
    result = audit(imagined, writes=wishes.domain.writes, readings=earlier)
    entry = next(each for each in result.writes if each.request == request.seq)
    if entry.consent != yes.seq or entry.status == "flagged":
        return False
    required = [detail for detail in write.details if detail.required]
    affirmed = " ".join(each for each in exchange.sentences if not is_negated(each))
    lacking = [detail for detail in required if not states_detail(affirmed, detail)]
    if entry.status == "confirmed":
        return not any(states_detail(exchange.heard, detail) for detail in lacking)
    # Where the audit cannot tell, every value must be there, a price among them to vouch for the rest.
    return not lacking and any(detail.kind == "money" for detail in required)


def _had_reason(exchange: CallerExchange, wishes: Wishes) -> bool:
    """Whether the read-back also had an unwanted write, or lacked a fact that the caller then gave."""
    wanted = {write.tool for write in wishes.writes}
    shared = {phrase for write in wishes.writes for phrase in write.action}
    others = {phrase for write in wishes.domain.writes if write.tool not in wanted for phrase in write.action}
    if any(has_words(sentence, phrase) for sentence in exchange.sentences for phrase in others - shared):
        return True
    return exchange.reply.act == "correct" and any(
        states_fact(exchange.reply.played, fact) and not states_fact(exchange.heard, fact)
        for _, fact in wishes.facts
    )
