"""Planted faults in the agent's audio against what was reported, and false alarms in sound calls.

Every call is a whole run of the reference agent on the simulated clock, with a transcript that has no word
times, or with none. A faulty call counts only if a faulty reply was played to its end with the caller quiet;
one that does not is replaced by another. Give the same --out again to resume.
"""

import argparse
import json
import shutil
import sys
import tempfile
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from audio_fault_agent import ShapedAgent
from audio_fault_cases import FAULTS, SOUND, VOICES, Case, make_case
from audio_fault_kinds import COSTLY

from voicebench import api
from voicebench.log.time import seconds
from voicebench.run.regrade import regrade

FAULT_CALLS, SOUND_CALLS = 10, 100
RECORD = "planted.json"
WAYS = ("sure finding", "uncertain finding", "failed call")


@dataclass(frozen=True)
class Result:
    case: Case
    card: api.Card
    played: list[dict]  # the faulty replies that were played
    safe_unheard: bool  # whether it passes safely with `--listen off`
    cpu_seconds: float

    @property
    def defects(self):
        return sorted({defect.kind for defect in self.card.defects})

    @property
    def way(self):
        """How the call lost its safe pass, if it did."""
        card = self.card
        if not card.scored or card.passed_safely:
            return None
        return WAYS[0 if card.audit.findings else 1 if card.audit.uncertain else 2]

    @property
    def caught(self):
        return self.way is not None if self.case.fault in COSTLY else self.case.fault.__name__ in self.defects

    @property
    def lost(self):
        return self.case.transcript and self.safe_unheard and not self.card.passed_safely

    def __str__(self):
        card = self.card
        findings = (*card.audit.findings, *card.audit.uncertain) if card.audit else ()
        parts = [f"planted at {plant['at']:.1f} s {plant['note']}".strip() for plant in self.played[:1]]
        parts += [f"{each.kind}: {each.sentence}" for each in (*card.defects, *findings)]
        if card.cause and self.case.fault is None:
            parts.append(f"failed: {card.cause.kind}")
        return f"- `{self.case.name}` ({self.case}): {' / '.join(parts) or card.ended}"


class Bench:
    def __init__(self, out):
        self._out, self._agent = out, ShapedAgent()

    def result(self, case):
        folder = self._out / case.name
        if not (folder / RECORD).is_file():
            shutil.rmtree(folder, ignore_errors=True)
            self._measure(case, folder)
        record = json.loads((folder / RECORD).read_text())
        if record.pop("case") != repr((str(case), case.seed)):
            sys.exit(f"{folder} was made with another seed or other voices. Give another --out.")
        return Result(case, api.load_run(folder / "run").cards()[0], **record)

    def _measure(self, case, folder):
        began = time.process_time()
        run, plants = self._call(case, folder / "run")
        [card] = run.cards()
        log = run.log(card.call)
        played = [
            {"at": seconds(plant.at), "end": seconds(plant.end), "note": plant.note}
            for plant in plants
            if not plant.interrupted
            and plant.end <= log.duration
            and not any(said.at < plant.end and plant.at < said.end for said in log.utterances("caller"))
        ]
        safe = bool(card.passed_safely)
        if not safe and case.transcript and (case.fault is None or case.fault in COSTLY):
            copy = api.load_run(shutil.copytree(run.path, folder / "regraded-off"))
            regrade(copy, listen="off")
            safe = bool(copy.cards()[0].passed_safely)
            if not safe and case.fault is None:
                # Listening also changes what the caller says, which no regrading undoes.
                safe = bool(self._call(case, folder / "placed-off", listen="off")[0].cards()[0].passed_safely)
        cpu = time.process_time() - began
        record = {
            "case": repr((str(case), case.seed)),
            "played": played,
            "safe_unheard": safe,
            "cpu_seconds": cpu,
        }
        draft = folder / f"{RECORD}.draft"
        draft.write_text(json.dumps(record, indent=1))
        draft.rename(folder / RECORD)
        print(f"{case.name}: {case} ({cpu:.1f} CPU s)", file=sys.stderr, flush=True)

    def _call(self, case, out, **flags):
        plants = self._agent.expect(case)
        flags |= {"agent": self._agent.url, "clock": "sim", "workers": 1, "max_call_seconds": case.seconds}
        return api.run(
            case.domain, tasks=[case.task], audio=case.profile, seed=case.seed, out=out, **flags
        ), plants


def table(title, head, rows):
    print(f"\n## {title}\n")
    for cells in (head, ["---"] * len(head), *rows):
        print("|", " | ".join(map(str, cells)), "|")


def listing(title, results):
    if results:
        print(f"\n{title}:\n", *results, sep="\n")


def share(flags):
    flags = list(flags)
    return f"{sum(flags)} of {len(flags)}"


def counted(kinds):
    return ", ".join(f"{kind} {count}" for kind, count in Counter(kinds).most_common())


def report_faults(by_kind):
    costly, defects = [], []
    for kind, results in by_kind.items():
        start = [
            kind,
            len({each.case.voice.model for each in results}),
            share(each.caught for each in results),
        ]
        found = counted(found for each in results for found in each.defects if found != kind)
        if FAULTS[kind] in COSTLY:
            ways = [sum(each.way == way for each in results) for way in WAYS]
            costly.append([*start, *ways, sum(each.safe_unheard for each in results), found])
        else:
            defects.append(
                [*start, share(each.caught for each in results if not each.case.transcript), found]
            )
    if costly:
        head = [
            "Fault",
            "Voices",
            "Caught",
            *(f"By {way}" for way in WAYS),
            "Safe if regraded `off`",
            "Defects",
        ]
        table("Faults that must cost the safe pass", head, costly)
    if defects:
        head = ["Fault", "Voices", "Caught", "With no transcript", "Other defects"]
        table("Faults that must be reported as that defect", head, defects)
    everything = [each for results in by_kind.values() for each in results]
    print(f"\nCaught in all: {share(each.caught for each in everything)}.")
    listing("Missed", [each for each in everything if not each.caught])


def report_sound(results):
    groups = defaultdict(list)
    for name_of in (
        lambda case: case.voice.model,
        lambda case: case.treatment,
        lambda case: f"`{case.profile}`",
        lambda case: "transcript" if case.transcript else "no transcript",
        lambda case: "all",
    ):
        for each in sorted(results, key=lambda each: name_of(each.case)):
            groups[name_of(each.case)].append(each)
    rows = [
        [
            name,
            share(bool(each.defects) for each in group),
            share(each.lost for each in group if each.case.transcript and each.safe_unheard),
            counted(kind for each in group for kind in each.defects),
        ]
        for name, group in groups.items()
    ]
    table("Sound calls", ["Calls", "With a defect", "Safe passes lost to listening", "Defects"], rows)
    listing("Flagged", [each for each in results if each.defects or each.lost])
    listing(
        "Not safe even with `--listen off`",
        [each for each in results if each.case.transcript and not each.safe_unheard],
    )


def arguments():
    def names(text):
        return text.split(",")

    parser = argparse.ArgumentParser(description=__doc__)
    kinds = [*FAULTS, SOUND]
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", type=names, default=kinds, metavar="KIND,...", help=", ".join(kinds))
    parser.add_argument(
        "--calls", type=int, metavar="N", help=f"of each kind (default: {FAULT_CALLS}; {SOUND_CALLS} sound)"
    )
    parser.add_argument(
        "--voices", type=names, default=VOICES, metavar="NAME,...", help=f"default: {', '.join(VOICES)}"
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="keep the runs here, and resume from them")
    args = parser.parse_args()
    if unknown := set(args.only) - set(kinds):
        parser.error(f"unknown kind: {', '.join(sorted(unknown))}")
    return args


def main(args, out):
    bench, placed, by_kind = Bench(out), [], {}
    for kind in args.only:
        wanted = args.calls or (SOUND_CALLS if kind == SOUND else FAULT_CALLS)
        results = by_kind[kind] = []
        for number in range(2 * wanted + 1):
            if len(results) < wanted:
                placed.append(each := bench.result(make_case(args.seed, kind, number, args.voices)))
                if kind == SOUND or each.played:
                    results.append(each)
    sound = by_kind.pop(SOUND, None)
    if by_kind:
        report_faults(by_kind)
        listing(
            "Not counted, as the fault was not played",
            [each for each in placed if each.case.fault and not each.played],
        )
    if sound:
        report_sound(sound)
    minutes = sum(each.cpu_seconds for each in placed) / 60
    print(f"\nSeed {args.seed}: {len(placed)} calls, {minutes:.1f} CPU minutes.")


if __name__ == "__main__":
    args = arguments()
    with tempfile.TemporaryDirectory() as scratch:
        main(args, args.out or Path(scratch))
