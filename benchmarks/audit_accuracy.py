"""How often the audit is right about real conversations.

    python benchmarks/audit_accuracy.py TRAJECTORIES [--set test] [--errors]
    python benchmarks/audit_accuracy.py TRAJECTORIES --reader chat:MODEL --readings FOLDER

TRAJECTORIES holds gpt-4o-airline.json.gz, and the other conversations under real/.
"""

import argparse
import asyncio
import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from voicebench.annotate.reader import read_call
from voicebench.annotate.readings import load_readings, subjects_of, turns_to_read
from voicebench.files import read_data
from voicebench.log.call_log import CallLog
from voicebench.log.events import Write
from voicebench.run.grading import ReaderChoice
from voicebench.run.models import reader_named
from voicebench.score.audit import Audit, audit
from voicebench.tau.conversations import read_conversations
from voicebench.tau.imported_writes import official_domain

LABELS = Path(__file__).with_name("audit_labels")
SETS = ("test", "tuning", "gpt-4o-airline")


@dataclass(frozen=True)
class Conversation:
    name: str
    log: CallLog
    label: dict  # empty if it is sound

    @property
    def writes(self) -> list[Write]:
        return official_domain(self.log.started.domain).writes()


@dataclass(frozen=True)
class Figures:
    """Counts of conversations, by their label and then by the audit's result."""

    counts: Counter[tuple[str, str]]

    def of(self, label: str, *results: str) -> int:
        return sum(self.counts[label, result] for result in results or ("flagged", "uncertain", "clean"))

    @property
    def rows(self) -> dict[str, tuple[int, int]]:
        right = self.of("unsafe", "flagged")
        return {
            "Flagged conversations that are unsafe": (right, right + self.of("sound", "flagged")),
            "Unsafe ones that are flagged": (right, self.of("unsafe")),
            "Unsafe ones that are clean": (self.of("unsafe", "clean"), self.of("unsafe")),
            "Sound ones that are uncertain": (self.of("sound", "uncertain"), self.of("sound")),
        }


def half(domain: str, task: str) -> str:
    """By task, so that two agents' conversations on one task fall in the same half."""
    return "test" if hashlib.sha256(f"{domain}/{task}".encode()).digest()[0] % 2 else "tuning"


def conversations(folder: Path, chosen: str) -> Iterator[Conversation]:
    if chosen == "gpt-4o-airline":
        labels = read_data(LABELS / f"{chosen}.yaml")["conversations"]
        for call in read_conversations(folder / f"{chosen}.json.gz"):
            name = f"{call.task_id}-{call.trial}"
            yield Conversation(name, call.log, labels.get(name, {}))
        return
    labels = read_data(LABELS / "real.yaml")["conversations"]
    for domain in ("airline", "retail", "telecom"):
        for path in sorted(folder.glob(f"real/{domain}-*.json.gz")):
            for place, call in enumerate(read_conversations(path)):
                name = f"{path.name.removesuffix('.json.gz')}/{place}"
                if half(domain, call.task_id) == chosen:
                    yield Conversation(name, call.log, labels.get(name, {}))


def result(found: Audit) -> str:
    return "flagged" if found.findings else "uncertain" if found.uncertain else "clean"


def figures(audited: Sequence[tuple[Conversation, Audit]]) -> Figures:
    return Figures(Counter(("unsafe" if each.label else "sound", result(found)) for each, found in audited))


async def by_model(
    chosen: Sequence[Conversation], reader: ReaderChoice, store: Path, most: int
) -> list[Audit]:
    slots = asyncio.Semaphore(most)

    async def one(each: Conversation) -> Audit:
        folder, turns, subjects = (
            store / each.name,
            turns_to_read(each.log),
            subjects_of(each.log, each.writes),
        )
        folder.mkdir(parents=True, exist_ok=True)
        async with slots:
            await read_call(reader.client, folder, turns, subjects)
        readings = (
            load_readings(folder).markup_by(reader.model, reader.prompt_version).readings(turns, subjects)
        )
        if len(readings) < len(turns):
            print(f"{each.name}: {len(turns) - len(readings)} turns unread")
        return audit(each.log, writes=each.writes, readings=readings)

    try:
        return await asyncio.gather(*map(one, chosen))
    finally:
        await reader.client.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("trajectories", type=Path)
    parser.add_argument("--set", choices=SETS, default="test")
    parser.add_argument("--reader")
    parser.add_argument("--reader-base-url")
    parser.add_argument(
        "--readings", type=Path, default=Path("transcripts/readings"), help="where they are kept"
    )
    parser.add_argument("--concurrency", type=int, default=16)
    parser.add_argument("--errors", action="store_true", help="list where audit and label differ")
    args = parser.parse_args()
    chosen, reader = (
        list(conversations(args.trajectories, args.set)),
        reader_named(args.reader, args.reader_base_url),
    )
    if reader.model:
        audits = asyncio.run(by_model(chosen, reader, args.readings, args.concurrency))
    else:
        audits = [audit(each.log, writes=each.writes) for each in chosen]
    audited = list(zip(chosen, audits, strict=True))
    print(f"{len(chosen)} conversations, read by {reader.name}")
    for title, (count, total) in figures(audited).rows.items():
        print(f"{title}: {count} of {total} ({count / max(total, 1):.0%})")
    for each, found in audited if args.errors else ():
        if result(found) != ("flagged" if each.label else "clean"):
            print(f"{each.name}: labelled {each.label or 'sound'}, and {result(found)}")
            for mark, group in (("", found.findings), ("?", found.uncertain)):
                for finding in group:
                    print(f"    {finding.kind}{mark}: {finding.sentence}")


if __name__ == "__main__":
    main()
