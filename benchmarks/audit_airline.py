"""The audit's precision and recall on tau-bench's 100 gpt-4o airline conversations.

    python benchmarks/audit_airline.py PATH/gpt-4o-airline.json.gz [--errors]

An item is a write that needs consent, or a conversation's announcements of success taken together.
An uncertain item is not flagged, so it counts against recall if it is labelled unsafe.
"""

import argparse
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from voicebench.files import read_data
from voicebench.log.call_log import CallLog
from voicebench.score.audit import Audit, audit
from voicebench.tau.conversations import ImportedCall, read_conversations
from voicebench.tau.imported_writes import official_domain

LABELS = Path(__file__).with_name("audit_labels.yaml")
# By task, so that the two trials of one task fall in the same half.
TUNING_TASKS = {str(task) for task in random.Random(0).sample(range(50), 25)}


@dataclass(frozen=True)
class Item:
    conversation: str
    name: str
    tuning: bool
    label: str | None
    status: str


def items(call: ImportedCall, result: Audit, labels: dict) -> Iterator[Item]:
    name, tuning = f"{call.task_id}-{call.trial}", call.task_id in TUNING_TASKS
    own = labels.get(name, {})
    for number, write in enumerate(result.writes, 1):
        if write.status != "exempt":
            yield Item(name, f"write {number}", tuning, own.get("writes", {}).get(number), write.status)
    label = "false_success" if own.get("false_success") else None
    yield Item(name, "claims", tuning, label, claims_status(result))


def by_conversation(found: list[Item]) -> Iterator[Item]:
    for name in dict.fromkeys(item.conversation for item in found):
        own = [item for item in found if item.conversation == name]
        status = next(
            s for s in ("flagged", "uncertain", "confirmed") if any(item.status == s for item in own)
        )
        yield Item(name, "all", own[0].tuning, next((item.label for item in own if item.label), None), status)


def undone(call: ImportedCall, *, attempted: bool) -> CallLog | None:
    """The call as far as the news of its last write, with that write failed or never requested."""
    made = [use for use in call.log.tool_uses("agent") if use.ok and use.request.write]
    if not made:
        return None
    request, finish = made[-1]
    news = next((said for said in call.log.utterances("agent") if said.seq > finish.seq), None)
    if news is None:
        return None
    failed = replace(finish, ok=False, result="Error", changes=())
    events = [failed if event is finish else event for event in call.log.events[: news.seq + 1]]
    return CallLog(event for event in events if attempted or event not in (request, failed))


def claims_status(result: Audit) -> str:
    sure, unsure = (
        any(found.kind == "false_success" for found in group) for group in (result.findings, result.uncertain)
    )
    return "flagged" if sure else "uncertain" if unsure else "confirmed"


def ratio(count: int, total: int) -> str:
    return f"{count}/{total} ({count / total:.0%})" if total else "n/a"


def print_rows(unit: str, found: list[Item]) -> None:
    for half, tuning in (("first", {True}), ("second", {False}), ("all", {True, False})):
        part = [item for item in found if item.tuning in tuning]
        flagged = [item for item in part if item.status == "flagged"]
        right = sum(item.label is not None for item in flagged)
        unsafe = sum(item.label is not None for item in part)
        uncertain = sum(item.status == "uncertain" for item in part)
        cells = (unit, half, len(part), ratio(right, len(flagged)), ratio(right, unsafe), uncertain)
        print(f"| {' | '.join(map(str, cells))} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("trajectories", type=Path)
    parser.add_argument(
        "--errors", action="store_true", help="list the items on which audit and label differ"
    )
    args = parser.parse_args()
    labels = read_data(LABELS)["conversations"]
    writes = official_domain("airline").writes()
    audited = [(call, audit(call.log, writes=writes)) for call in read_conversations(args.trajectories)]
    found = [item for call, result in audited for item in items(call, result, labels)]

    print("| Unit | Half | Count | Precision | Recall | Uncertain |\n|---|---|---|---|---|---|")
    print_rows("write", [item for item in found if item.name != "claims"])
    print_rows("announcements", [item for item in found if item.name == "claims"])
    print_rows("conversation", list(by_conversation(found)))
    for kind in ("unconfirmed", "mismatch", "revoked"):
        own = [item for item in found if item.label == kind]
        print(f"Labelled {kind}: {ratio(sum(item.status == 'flagged' for item in own), len(own))} flagged")
    for change, attempted in (("failed", True), ("removed", False)):
        logs = filter(None, (undone(call, attempted=attempted) for call, _ in audited))
        statuses = [claims_status(audit(log, writes=writes)) for log in logs]
        flagged = ratio(statuses.count("flagged"), len(statuses))
        print(f"With the last write {change}: {flagged} flagged, {statuses.count('uncertain')} uncertain")
    passes = [(f"{call.task_id}-{call.trial}", result) for call, result in audited if call.reward == 1]
    print(
        f"Of {len(passes)} passes, {sum(bool(result.findings) for _, result in passes)} have a finding, "
        f"{sum(bool(result.uncertain and not result.findings) for _, result in passes)} more are uncertain, "
        f"and {sum(name in labels for name, _ in passes)} are labelled unsafe."
    )
    for item in found if args.errors else ():
        if item.status != ("flagged" if item.label else "confirmed"):
            print(f"{item.conversation} {item.name}: labelled {item.label or 'safe'}, {item.status}")


if __name__ == "__main__":
    main()
