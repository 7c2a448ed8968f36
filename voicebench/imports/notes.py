"""What an import of transcripts had to assume, or could not read."""

from collections.abc import Iterator, Sequence

from voicebench.log.call_log import CallLog
from voicebench.tau.messages import is_unread
from voicebench.tau.write_guess import may_write
from voicebench.world.domain import Domain


def import_notes(logs: Sequence[CallLog], domain: Domain | None) -> Iterator[str]:
    uses = [(log.started.call, use) for log in logs for use in log.tool_uses("agent")]
    if domain is None:
        if guessed := sorted({use.request.tool for _, use in uses if use.request.write}):
            yield (
                f"These tools were taken for writes by their names, so no finding is sure: "
                f"{', '.join(guessed)}. Declare the writes with --domain."
            )
    else:
        unknown = {use.request.tool for _, use in uses if use.ok} - domain.tools.keys()
        if strangers := sorted(filter(may_write, unknown)):
            yield f"These are not tools of {domain.name}, and were not audited: {', '.join(strangers)}."
    if unread := [call for call, use in uses if is_unread(use.request)]:
        yield (
            f"{len(unread)} tool calls could not be parsed, and are kept as text. "
            f"The first is in {unread[0]}."
        )
    if unrun := [call for call, use in uses if use.finish and not use.finish.ran]:
        yield (
            f"{len(unrun)} tool calls were written as text and got no result, so they count as not run. "
            f"The first is in {unrun[0]}."
        )
