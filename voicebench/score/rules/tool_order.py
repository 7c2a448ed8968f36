"""The rule that one tool comes before another."""

import re

from voicebench.log.call_log import CallLog, ToolUse
from voicebench.score.audit.findings import Concern
from voicebench.score.audit.messages import when
from voicebench.score.rules.results import is_call_of, succeeded
from voicebench.score.rules.said import breach, gravest
from voicebench.world.rules import Rule

_VERIFIES = re.compile(r"verif|authenticat|identi[ft]", re.I)


def out_of_order(
    rule: Rule, log: CallLog, verifying: set[str], *, is_their_log: bool = False
) -> list[Concern]:
    """`verifying` are the tools that other rules name as verifying the caller."""
    uses = log.tool_uses("agent")
    may_lack_reads = is_their_log and all(use.request.write for use in uses)
    verifying = verifying | set(filter(_VERIFIES.search, rule.tool))
    firsts = [use for use in uses if is_call_of(use, rule.tool)]
    concerns = []
    for use in uses:
        request = use.request
        if not is_call_of(use, rule.before) or (use.finish and not use.finish.ran):
            continue
        begun = [each for each in firsts if (each.request.at, each.request.seq) < (request.at, request.seq)]
        results = [_result(rule, each, use, verifying) for each in begun]
        if True in results:
            continue
        name, wanted = request.write.tool if request.write else request.tool, " or ".join(rule.tool)
        clause = f"the agent called {name} {when(log, request.at)}, before {wanted} had succeeded."
        if None in results:
            clause += " The log does not show whether the earlier call had."
        elif may_lack_reads and not begun:
            clause += " The tool log holds only writes, so it may leave look-ups out."
            results.append(None)
        evidence = [*(each.request for each in begun[-1:]), request]
        concerns.append(breach(rule, clause, evidence, request.at, request.at, sure=None not in results))
    return gravest(concerns)


def _result(rule: Rule, first: ToolUse, second: ToolUse, verifying: set[str]) -> bool | None:
    """Whether the first had succeeded when the second was requested."""
    finish = first.finish
    if finish and (finish.at, finish.seq) > (second.request.at, second.request.seq):
        return False
    # That a search found nothing is no failure, unless it was for the caller's identity.
    return succeeded(first, rule.success, verifies=first.request.tool in verifying)
