"""What the caller did with its own tools, such as its phone, against what it was told."""

from collections.abc import Iterator

from voicebench.language.values import mentions, normalised_words
from voicebench.log.call_log import CallLog, ToolUse
from voicebench.score.audit.messages import quote, when
from voicebench.score.blame.cause import Cause, caused_by, is_the_state_wrong, left_a_difference
from voicebench.score.blame.exchanges import CallerExchange, exchanges, has_words, is_negated
from voicebench.score.blame.wishes import Wishes
from voicebench.score.outcome import Outcome
from voicebench.world.goal import OwnStep
from voicebench.world.task import Step

_TURNS_REMEMBERED = 2  # a caller may put a step off until its next turn


def untold_steps(log: CallLog, outcome: Outcome, wishes: Wishes) -> Iterator[Cause]:
    """Steps that the agent had not spoken of, and that alone would fail the task."""
    right = {item.met_by for item in outcome.items}
    for use in log.tool_uses("caller"):
        request = use.request
        if request.seq in right or not left_a_difference(use, outcome) or _was_spoken_of(log, use, wishes):
            continue
        if "state" in outcome.basis or request.seq in wishes.harmful_steps:
            sentence = (
                f"The caller ran {request.tool} {when(log, request.at)}, which it had not been told to."
            )
            yield caused_by("caller", "wrong_step", sentence, request, use.finish)


def _was_spoken_of(log: CallLog, use: ToolUse, wishes: Wishes) -> bool:
    request = use.request
    earlier = [said for said in log.utterances("agent") if said.at <= request.at]
    if options := _options(request.tool, wishes):
        taken = [option for option in options if option in str(request.arguments)]
        return all(any(mentions(said.played, option) for said in earlier) for option in taken)
    replies = [each.reply.at for each in exchanges(log) if each.reply.end <= request.at]
    since = replies[-_TURNS_REMEMBERED] if len(replies) >= _TURNS_REMEMBERED else 0
    text = " ".join(said.played for said in earlier if said.at >= since)
    subject = normalised_words(request.tool.partition("_")[2].replace("_", " "))
    cues = _cues(request.tool, wishes)
    return not set(subject).isdisjoint(normalised_words(text)) or any(has_words(text, cue) for cue in cues)


def skipped_step(log: CallLog, outcome: Outcome, wishes: Wishes) -> Cause | None:
    """The cause if the caller was told a step of the solution, and neither took it nor any other."""
    if not is_the_state_wrong(outcome):
        return None
    uses, undone = log.tool_uses("caller"), [step for step, _ in wishes.undone(log)]
    for index, (step, _) in enumerate(wishes.solution):
        # A bill cannot be paid before the agent has sent it.
        is_blocked = index > 0 and wishes.solution[index - 1][0] in undone
        if step.by != "caller" or step.shows or is_blocked or any(u.request.tool == step.tool for u in uses):
            continue
        for each in exchanges(log):
            if each.reply.act == "repair" or not _tells_to(each, step, wishes):
                continue
            meanwhile = (use for use in uses if each.prompt[0].at <= use.request.at <= each.reply.end)
            if not any(use.finish and use.finish.changes for use in meanwhile):
                sentence = (
                    f"The agent told the caller {quote(each.heard)} {when(log, each.prompt[0].at)}, "
                    f"and the caller never ran {step.tool}."
                )
                return caused_by("caller", "skipped_step", sentence, each.reply, *each.prompt)
    return None


def _tells_to(exchange: CallerExchange, step: Step, wishes: Wishes) -> bool:
    """Whether the agent told the caller to take the step.

    Cues are matched unstemmed, since "Is it turned off?" tells nobody to turn it off.
    """
    named = [option for option in _options(step.tool, wishes) if mentions(exchange.heard, option)]
    if named != [option for option in _options(step.tool, wishes) if option in step.arguments.values()]:
        return False
    sentences = [
        set(normalised_words(sentence)) for sentence in exchange.sentences if not is_negated(sentence)
    ]
    for cue in _cues(step.tool, wishes):
        verb, *rest = normalised_words(cue.replace("_", " "))
        for before, words in zip([set(), *sentences], sentences, strict=False):
            # "Turn it off" takes its subject from the sentence before.
            context = words | before if "it" in words else words
            if verb in words and context.issuperset(rest):
                return True
    return False


def _own_steps(tool: str, wishes: Wishes) -> list[OwnStep]:
    return [own for request in wishes.requests for own in request.own_steps if own.tool == tool]


def _options(tool: str, wishes: Wishes) -> list[str]:
    return [each for own in _own_steps(tool, wishes) for options in own.choices.values() for each in options]


def _cues(tool: str, wishes: Wishes) -> list[str]:
    from_goal = [cue for own in _own_steps(tool, wishes) for cue in own.cues]
    return [tool, *from_goal, *wishes.domain.hooks.step_cues.get(tool, ())]
