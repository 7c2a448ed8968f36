import argparse
import shlex
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

from voicebench.cli.gates import add_gate_options, gates_from
from voicebench.cli.options import add_flags, add_json_flag
from voicebench.errors import InputError

if TYPE_CHECKING:
    from voicebench.imports.recordings.reading import Options
    from voicebench.report.gates import Gates
    from voicebench.run.store.folder import Run
    from voicebench.score.card import ListenMode

_FOR_RECORDINGS = ("tools", "started", "rttm", "diarize_model", "agent_channel", "caller_channel")


def _path(text: str) -> Path:
    return Path(text).expanduser()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "sources",
        nargs="+",
        type=_path,
        metavar="FILE",
        help="tau-bench or tau2-bench results, OpenAI chat messages, or recordings (files or a folder)",
    )
    add("--out", type=_path, required=True, metavar="DIR", help="a new or empty folder for the run")
    add("--domain", metavar="NAME|DIR", help="the domain that declares which tools write")
    add_json_flag(parser)

    add_recording_flags(parser)
    add_flags(
        parser,
        (
            "reader",
            "reader_base_url",
            "reader_fields",
            "listen",
            "scorers",
            "redact",
            "concurrency",
            "prices",
        ),
        listen="off skips the search for defects in a recording's speech (default: consent)",
        concurrency="calls that the reader works on at once (default: 16)",
    )
    add_gate_options(parser)


def add_recording_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("recordings: WAV, FLAC, MP3, Ogg or M4A").add_argument
    add("--tools", type=_path, metavar="FILE", help="the agent's timed tool calls, in JSON Lines or CSV")
    add("--started", metavar="TIME", help="when the recording began, if the tool log has dates and times")
    add(
        "--agent-channel",
        "--agent-speaker",
        metavar="WHICH",
        help="left, right (default) or a number from 1; in mono, first (default), second or a speaker's name",
    )
    add("--caller-channel", "--caller-speaker", metavar="WHICH", help="needed if there are more than two")
    add("--rttm", type=_path, metavar="FILE", help="who spoke when in a mono recording")
    add("--diarize-model", metavar="NAME|DIR", help="the pyannote.audio pipeline for mono with no --rttm")


def recording_options(args: argparse.Namespace, domain: str | None) -> "Options":
    from voicebench.imports.recordings.reading import Options
    from voicebench.log.events import Side

    sides: dict[Side, str] = {"agent": args.agent_channel, "caller": args.caller_channel}
    return Options(
        tools=args.tools,
        started=args.started,
        domain=domain,
        rttm=args.rttm,
        diarize_model=args.diarize_model,
        sides={side: name for side, name in sides.items() if name},
    )


def main(args: argparse.Namespace) -> int:
    from voicebench.cli.results import show_results
    from voicebench.run.redact.runs import import_masked

    gates = gates_from(args, args.out)
    if args.redact:
        run = import_masked(args.out, args.redact, lambda out: _import(args, gates, out))
    else:
        run = _import(args, gates, args.out)
    return show_results(
        run, as_json=args.json, gates=gates, junit_file=args.junit, markdown_file=args.markdown
    )


def _import(args: argparse.Namespace, gates: "Gates", out: Path) -> "Run":
    from voicebench.imports.recordings.reading import recordings_in
    from voicebench.imports.transcripts import import_file
    from voicebench.llm.prices import read_prices
    from voicebench.run.accounting import store_prices
    from voicebench.run.models import reader_named
    from voicebench.run.regrade import regrade
    from voicebench.score.user_scorers import load_scorers

    reader = reader_named(args.reader, args.reader_base_url, args.reader_fields)
    prices = read_prices(args.prices)
    scorers = load_scorers(args.scorers or ())
    gates.check_scorers(scorer.name for scorer in scorers)
    found = {source: recordings_in(source) for source in args.sources}
    if all(found.values()):
        run = _import_recordings([path for paths in found.values() for path in paths], args, gates, out)
    elif len(found) > 1 or any(getattr(args, name) for name in _FOR_RECORDINGS):
        stranger = next(source for source, paths in found.items() if not paths)
        raise InputError(
            f"{stranger}: not a recording. Only recordings take these flags, or come several at once."
        )
    elif gates.defects:
        raise InputError("--fail-on-defects needs recordings, as a transcript has no audio to listen to.")
    else:
        run = import_file(args.sources[0], out, gates.check_plan, args.domain)
    store_prices(run.path, prices)
    if reader.model and not args.redact:
        # The run is whole before a model is asked, so nothing that befalls the reading loses a call.
        again = shlex.join(["voicebench", "regrade", str(run.path), "--reader", args.reader])
        again += " with the same --reader-fields" if args.reader_fields else ""
        print(f"Reading {len(run.manifest.calls)} calls. If this is stopped: {again}", file=sys.stderr)
    listen: ListenMode = (args.listen or "consent") if run.manifest.recordings else "off"
    if reader.model or scorers or listen != "off":
        with redirect_stdout(sys.stderr):  # a scorer may print
            regrade(run, reader=reader, concurrency=args.concurrency, scorers=scorers, listen=listen)
    return run


def _import_recordings(paths: list[Path], args: argparse.Namespace, gates: "Gates", out: Path) -> "Run":
    from voicebench.imports.recordings.reading import import_recordings
    from voicebench.log.transcript import printable

    if gates.need_verdicts:
        raise InputError(
            "A recording has no pass or fail. Use --fail-on-findings, or a gate on defects or latency."
        )
    if gates.findings and not (args.tools or (gates.only_rules and args.domain)):
        raise InputError(
            "--fail-on-findings needs --tools, as there is no audit without a tool log. "
            "To gate on the rules of --domain alone: --fail-on-findings rule"
        )
    options = recording_options(args, args.domain)
    return import_recordings(
        paths, out, options, lambda path: print(printable(f"Reading {path}"), file=sys.stderr)
    )
