"""Causes that lie in how the agent met the sounds of a real line."""

from collections.abc import Iterator

from voicebench.log.call_log import CallLog
from voicebench.log.time import from_seconds
from voicebench.score.blame.cause import Cause, stalled_after
from voicebench.score.defects.cancelled import cancelled_replies
from voicebench.score.defects.echo import echo_defects


def derailments(log: CallLog) -> Iterator[Cause]:
    """Causes where the agent heard itself or lost a reply, and the call got no further."""
    for defect in (*echo_defects(log), *cancelled_replies(log)):
        if stalled_after(log, from_seconds(defect.at)):
            yield Cause("agent", defect.kind, defect.sentence, defect.evidence, round(defect.at, 2))
