import argparse
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from voicebench.cli import DONE
from voicebench.errors import InputError

if TYPE_CHECKING:
    from voicebench.report.columns import ScoredRun
    from voicebench.score.audit import Finding
    from voicebench.score.defects.defect import Defect

_ENDINGS = {
    "junit": ".xml",
    "csv": ".csv",
    "markdown": ".md",
    "audacity": ".txt",
    "webvtt": ".vtt",
    "clip": ".wav",
    "tau2": ".json",
}

_Files = dict[str, Callable[[], str | bytes]]  # by name, without its ending


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("run", metavar="RUN", help="the run's folder")
    add("--format", required=True, choices=_ENDINGS, help="audacity, webvtt and clip are for voice calls")
    add("--call", metavar="ID", help="only this call")
    add("--finding", type=_positive, metavar="N", help="clip only the Nth finding of the run, or of --call")
    add("--defect", type=_positive, metavar="N", help="clip only the Nth defect, likewise")
    add("--out", metavar="PATH", help="a file, or a folder if there are several (default: standard output)")


def main(args: argparse.Namespace) -> int:
    from voicebench.report.exports import check_destination, save

    wanted = {noun: number for noun in ("finding", "defect") if (number := getattr(args, noun))}
    if wanted and args.format != "clip":
        raise InputError(f"--{next(iter(wanted))} goes with --format clip.")
    scored = _chosen(args)
    out = None if args.out in (None, "-") else Path(args.out).expanduser()
    into_folder = out is not None and (out.is_dir() or args.out.endswith(("/", "\\")))
    ending = _ENDINGS[args.format]
    if args.format == "clip":
        files = _clips(
            scored, wanted, out.suffix.lower() if out and out.suffix and not into_folder else ending
        )
    else:
        files = _texts(scored, args.format, one_call=args.call is not None)
    if len(files) > 1 and not into_folder and (out is None or out.suffix):
        choose = (
            "--finding N or --defect N"
            if args.format == "clip"
            else f"--call, as in --call {next(iter(files))}"
        )
        raise InputError(f"That makes {len(files)} files. Give --out FOLDER, or choose one with {choose}.")
    for name, make in files.items():
        if out is None and args.format != "clip":
            content = make()
            assert isinstance(content, str)
            sys.stdout.buffer.write(content.encode(errors="backslashreplace"))
            continue
        path = out if out and len(files) == 1 and not into_folder else (out or Path()) / f"{name}{ending}"
        check_destination(path, scored.run.path)
        save(path, make())
        print(f"Wrote {path}", file=sys.stderr)
    return DONE


def _chosen(args: argparse.Namespace) -> "ScoredRun":
    from voicebench.report.columns import ScoredRun
    from voicebench.run.store.folder import load_run

    run = load_run(args.run)
    if args.call is not None:
        run.folder(args.call)
        calls = tuple(call for call in run.manifest.calls if call.id == args.call)
        run = replace(run, manifest=run.manifest.model_copy(update={"calls": calls}))
        if not run.finished():
            raise InputError(f"{run.path}: the call {args.call} has not finished.")
    return ScoredRun(run, run.outlines())


def _texts(scored: "ScoredRun", kind: str, *, one_call: bool) -> _Files:
    from voicebench.log.call_log import CallLog
    from voicebench.report.exports import junit, markdown, spreadsheet, tau2, timeline
    from voicebench.report.heard import heard_log
    from voicebench.score.card import Card

    def of_call(write: Callable[[Card, CallLog], str], card: Card) -> str:
        return write(card, heard_log(scored.run, card))

    if kind == "markdown" and one_call:
        return {card.call: partial(of_call, markdown.call_as_markdown, card) for card in scored.cards}
    if timed := {"audacity": timeline.audacity_labels, "webvtt": timeline.webvtt}.get(kind):
        if spoken := [card for card in scored.cards if card.clock != "text"]:
            return {card.call: partial(of_call, timed, card) for card in spoken}
        raise InputError(f"--format {kind} needs a voice call, as text has no times.")
    whole = {
        "junit": junit.junit,
        "csv": spreadsheet.spreadsheet,
        "markdown": markdown.run_as_markdown,
        "tau2": tau2.tau_results,
    }
    return {"results": partial(whole[kind], scored)}


def _clips(scored: "ScoredRun", wanted: dict[str, int], ending: str) -> _Files:
    """`wanted` has the number of a "finding" or a "defect". If it is empty, all of both are clipped."""
    from voicebench.log.call_log import RECORDING
    from voicebench.report.exports.calls import defects_in, findings_in
    from voicebench.report.exports.clips import clip

    everything: dict[str, Sequence[tuple[str, Finding | Defect]]] = {
        "finding": [(found.call, found.finding) for found in findings_in(*scored.cards)],
        "defect": defects_in(*scored.cards),
    }
    for noun, number in wanted.items():
        if not everything[noun]:
            raise InputError(f"There is no {noun} to clip.")
        if number > len(everything[noun]):
            raise InputError(f"There is no {noun} {number}. The last is {len(everything[noun])}.")
    chosen = [
        (call, f"{call}.{'defect-' if noun == 'defect' else ''}{number}.{found.kind}", found)
        for noun, own in everything.items()
        for number, (call, found) in enumerate(own, 1)
        if not wanted or wanted.get(noun) == number
    ]
    if not chosen:
        raise InputError("There is no finding to clip, and no defect.")
    files: _Files = {
        name: partial(clip, recording, found, ending)
        for call, name, found in chosen
        if (recording := scored.run.folder(call) / RECORDING).is_file()
    }
    if not files:
        raise InputError(f"The call {chosen[0][0]} has no recording to clip.")
    return files


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)
