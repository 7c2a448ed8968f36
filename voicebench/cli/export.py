import argparse
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from voicebench.cli import DONE
from voicebench.errors import InputError

if TYPE_CHECKING:
    from voicebench.report.columns import ScoredRun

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
    add("--out", metavar="PATH", help="a file, or a folder if there are several (default: standard output)")


def main(args: argparse.Namespace) -> int:
    from voicebench.report.exports import check_destination, save

    if args.finding and args.format != "clip":
        raise InputError("--finding goes with --format clip.")
    scored = _chosen(args)
    out = None if args.out in (None, "-") else Path(args.out).expanduser()
    into_folder = out is not None and (out.is_dir() or args.out.endswith(("/", "\\")))
    ending = _ENDINGS[args.format]
    if args.format == "clip":
        files = _clips(
            scored, args.finding, out.suffix.lower() if out and out.suffix and not into_folder else ending
        )
    else:
        files = _texts(scored, args.format, one_call=args.call is not None)
    if len(files) > 1 and not into_folder and (out is None or out.suffix):
        choose = "--finding N" if args.format == "clip" else f"--call, as in --call {next(iter(files))}"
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
    from voicebench.score.card import Card

    def of_call(write: Callable[[Card, CallLog], str], card: Card) -> str:
        return write(card, scored.run.log(card.call))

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


def _clips(scored: "ScoredRun", wanted: int | None, ending: str) -> _Files:
    from voicebench.log.call_log import RECORDING
    from voicebench.report.exports.calls import findings_in
    from voicebench.report.exports.clips import clip

    numbered = dict(enumerate(findings_in(*scored.cards), 1))
    if not numbered:
        raise InputError("There is no finding to clip.")
    if wanted and wanted not in numbered:
        raise InputError(f"There is no finding {wanted}. The last is {len(numbered)}.")
    files: _Files = {
        f"{found.call}.{number}.{found.finding.kind}": partial(clip, recording, found.finding, ending)
        for number, found in numbered.items()
        if wanted in (None, number) and (recording := scored.run.folder(found.call) / RECORDING).is_file()
    }
    if not files:
        raise InputError(f"The call {numbered[wanted or 1].call} has no recording to clip.")
    return files


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)
