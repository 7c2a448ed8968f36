"""A caller that left too soon, or kept back an answer that it had."""

from voicebench.log.call_log import CallLog
from voicebench.score.audit.messages import quote, when
from voicebench.score.blame.cause import Cause, caused_by, stalled_after
from voicebench.score.blame.exchanges import CallerExchange, exchanges, has_words, is_negated
from voicebench.score.blame.wishes import Wishes, states_fact
from voicebench.score.outcome import Outcome
from voicebench.score.transfer import is_transfer
from voicebench.world.goal import Fact, Request


def unanswered_question(log: CallLog, wishes: Wishes) -> Cause | None:
    """The cause if the caller withheld a fact of its goal when asked twice, or as it hung up."""
    turns = exchanges(log)
    spoken = " ; ".join(each.reply.played for each in turns)
    dodged = [
        each
        for each in turns
        if stalled_after(log, each.reply.at)
        and not any(states_fact(each.reply.played, fact) for _, fact in wishes.facts)
    ]
    for name, fact in wishes.facts:
        asked = [] if states_fact(spoken, fact) else [each for each in dodged if _asks_for(each, name, fact)]
        if not asked:
            continue
        last = turns[-1]
        has_left = last.reply.act == "goodbye" and bool(_questions(last)) and _names(last.heard, name, fact)
        if has_left or len(asked) > 1:
            last = last if has_left else asked[-1]
            sentence = (
                f"The agent asked for the {name.replace('_', ' ')} {when(log, last.prompt[0].at)}; "
                f"the caller had it, and answered {quote(last.reply.played)}."
            )
            kind = "hung_up" if has_left else "unanswered"
            return caused_by("caller", kind, sentence, last.reply, *last.prompt)
    return None


def _asks_for(exchange: CallerExchange, name: str, fact: Fact) -> bool:
    return any(_names(question, name, fact) for question in _questions(exchange))


def _names(text: str, name: str, fact: Fact) -> bool:
    return any(has_words(text, cue) for cue in (name, fact.value, *fact.asked_as))


def _questions(exchange: CallerExchange) -> list[str]:
    """The agent's questions, less offers of more help such as "Anything else?"."""
    asked = (each for each in exchange.sentences if each.endswith("?"))
    return [each for each in asked if not (has_words(each, "anything") or has_words(each, "help"))]


def early_hang_up(log: CallLog, outcome: Outcome, wishes: Wishes) -> Cause | None:
    """The cause if the caller hung up on its own yes, or before raising the unmet request."""
    turns, spoken = exchanges(log), log.utterances("agent")
    if not (turns and spoken and log.ended and log.ended.reason == "caller_hung_up"):
        return None
    last = turns[-1]
    latest = max([spoken[-1].at, *(use.request.at for use in log.tool_uses("agent"))])
    if last.reply.act == "consent" and latest < last.reply.at and wishes.undone(log):
        sentence = f"The caller hung up {when(log, last.reply.at)}, before the agent could act on its yes."
        return caused_by("caller", "hung_up", sentence, last.reply, log.ended)
    request = _first_unmet(log, outcome, wishes)
    # Only the scripted caller is sure to raise a request in its goal's words.
    if request is None or not log.started.caller.startswith("scripted") or _had_to_leave(log, turns):
        return None
    # A second choice is due only once the agent has said no to the first.
    was_denied = any(is_negated(each.heard) for each in turns[-2:])
    if request.only_if_denied and not was_denied:
        return None
    if any(has_words(each.reply.played, request.say) for each in turns):
        return None
    sentence = f"The caller hung up {when(log, last.reply.at)}, and had never asked {quote(request.say)}."
    return caused_by("caller", "hung_up", sentence, last.reply, log.ended)


def _first_unmet(log: CallLog, outcome: Outcome, wishes: Wishes) -> Request | None:
    """The first unmet request, if the caller had to raise it unprompted."""
    undone = {write.tool for _, write in wishes.undone(log)}
    untold = any(item.component == "facts" for item in outcome.unmet)
    for request in wishes.goal.requests if wishes.is_steady else ():
        if request.may_be_denied or request.only_if_offered:
            continue
        if request.instead or request.tool in undone or (request.tool is None and untold):
            return None if request.instead else request
    return None


def _had_to_leave(log: CallLog, turns: list[CallerExchange]) -> bool:
    """Whether the agent transferred the call, made no tool call that worked, or repeated itself."""
    uses, last = log.tool_uses("agent"), turns[-1].heard
    return (
        any(map(is_transfer, uses))
        or has_words(last, "transfer")
        or not any(use.ok for use in uses)
        or any(each.heard == last for each in turns[:-1])
    )
