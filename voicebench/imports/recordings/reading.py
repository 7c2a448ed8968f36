"""From audio files to a stored run."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from voicebench.audio.codecs import ENDINGS, read_audio
from voicebench.errors import InputError
from voicebench.imports.recordings.diarisation import DEFAULT_MODEL, diarise, read_rttm
from voicebench.imports.recordings.sides import Sides, by_channel, by_speaker, distinct_channels
from voicebench.imports.recordings.tool_log import ToolLog, parse_moment, read_tool_log
from voicebench.imports.recordings.turns import spoken_events
from voicebench.imports.transcripts import Recordings, store_calls
from voicebench.log.call_log import FORMAT, CallLog
from voicebench.log.events import CallEnded, CallStarted, Event, Side, ToolRequested
from voicebench.log.time import Samples, seconds
from voicebench.run.store.folder import Run
from voicebench.run.store.opening import require_empty
from voicebench.score.recordings import LEAK_DELAY, TOOL_TIME_DOUBT, UNKNOWN
from voicebench.tau.imported import ImportedCall, agent_tools
from voicebench.tau.imported_writes import Writes
from voicebench.world.domain import Domain
from voicebench.world.hosting import hosted
from voicebench.world.loading import domain_names, load_domain
from voicebench.world.task import Task
from voicebench.world.world import DomainCrash

_TOOL_LOG_ENDINGS = (".jsonl", ".ndjson", ".json", ".csv", ".tsv")


@dataclass(frozen=True)
class Options:
    tools: Path | None = None  # a file, or a folder with one named after each recording
    started: str | None = None
    domain: str | None = None
    rttm: Path | None = None  # likewise
    diarize_model: str | None = None
    sides: Mapping[Side, str] = field(default_factory=dict)  # channels or speakers


def recordings_in(source: Path) -> list[Path]:
    """The audio file itself, or those in a folder that does not hold tau2-bench's results."""
    if not source.is_dir():
        return [source] if source.suffix.lower() in ENDINGS else []
    if (source / "results.json").exists():
        return []
    found = (path for path in source.iterdir() if path.is_file() and not path.name.startswith("."))
    return sorted(path for path in found if path.suffix.lower() in ENDINGS)


def import_recordings(
    paths: Sequence[Path], out: Path, options: Options, began: Callable[[Path], None] = lambda _: None
) -> Run:
    names = _names(paths)
    paths = list(names)
    _check(paths, out, options)
    named = hosted(options.domain) if options.domain else None
    # Do the cheap checks on every file before any slow transcription.
    tool_logs = [_prepare(path, name, options) for path, name in names.items()]
    used = agent_tools(event for log in tool_logs if log for event in log.events)
    recognised = Writes.recognise(None, used).domain_name if used and not named else None
    domain = load_domain(recognised) if recognised else named
    notes = _notes(tool_logs, domain, used, recognised=bool(recognised))
    place = UNKNOWN if domain is None else str(domain.folder)
    if domain and (recognised or options.domain in domain_names()):
        place = domain.name
    calls = []
    with TemporaryDirectory() as scratch:
        sounds = [Path(scratch, f"{number}.flac") for number in range(len(paths))]
        for (path, name), tool_log, sound in zip(names.items(), tool_logs, sounds, strict=True):
            began(path)
            sides, rate, assumed = _sides(path, name, options)
            notes += (*assumed, *sides.notes)
            sound.write_bytes(sides.flac(rate))
            try:
                log = _log(name, sides, tool_log, domain)
            except DomainCrash as crash:
                notes.append(f"{name} has no audit, as the domain failed on its tool log. {crash}")
                log = _log(name, sides, None, domain)
            calls.append(ImportedCall(log, name, 0, None, None, Task(id=name)))
        return store_calls(
            calls,
            paths[0] if len(paths) == 1 else paths[0].parent,
            out,
            recordings=Recordings(sounds, place, tuple(dict.fromkeys(notes))),
        )


def _names(paths: Sequence[Path]) -> dict[Path, str]:
    """Each file once, named by its stem, or by as much more of its path as sets it apart."""
    places = {path.parent.resolve() / path.name: path for path in paths}
    choices = {
        path: [
            "/".join([*place.parent.parts[start:], last])
            for start in range(len(place.parent.parts), 0, -1)
            for last in (place.stem, place.name)
        ]
        for place, path in places.items()
    }
    uses = Counter(name for names in choices.values() for name in names)
    return {
        path: next((name for name in names if uses[name] == 1), names[-1]) for path, names in choices.items()
    }


def _check(paths: Sequence[Path], out: Path, options: Options) -> None:
    if out.is_file():
        raise InputError(f"{out}: a file is in the way of this folder. Choose another --out.")
    if out.is_dir():
        require_empty(out)
    if options.started and parse_moment(options.started) is None:
        raise InputError(f"--started {options.started!r} is not an ISO date and time, or a Unix time.")
    if len(paths) > 1 and options.started:
        raise InputError("--started is for one recording. Time each tool log from its own recording's start.")
    if len(paths) > 1 and options.tools and not options.tools.is_dir():
        raise InputError("For several recordings, --tools is a folder with a log named after each.")


def _prepare(path: Path, name: str, options: Options) -> ToolLog | None:
    length = len(read_audio(path)[0][0])
    if options.rttm:
        read_rttm(_companion(options.rttm, path, name, (".rttm",)), name, length)
    if options.tools is None:
        return None
    return read_tool_log(
        _companion(options.tools, path, name, _TOOL_LOG_ENDINGS), seconds(length), options.started
    )


def _companion(given: Path, recording: Path, name: str, endings: Sequence[str]) -> Path:
    if not given.is_dir():
        return given
    for ending in endings:
        if (found := given / f"{name}{ending}").is_file():
            return found
    raise InputError(f"{given}: has no {name}{' or '.join(endings)} to go with {recording.name}.")


def _sides(path: Path, name: str, options: Options) -> tuple[Sides, int, list[str]]:
    everything, rate = read_audio(path)
    channels = distinct_channels(everything, path)
    if len(channels) > 1 and not (options.rttm or options.diarize_model):
        return by_channel(channels, options.sides, path), rate, []
    audio, *rest = channels.values()
    for channel in rest:
        audio = audio + channel
    audio /= max(1.0, float(abs(audio).max()))
    alike = len(everything) > 1 and not rest
    notes = [f"{path.name}: its channels are the same or silent, so it was read as mono."] if alike else []
    if options.rttm:
        speakers = read_rttm(_companion(options.rttm, path, name, (".rttm",)), name, len(audio))
    else:
        try:
            speakers = diarise(audio, options.diarize_model or DEFAULT_MODEL)
        except InputError as error:
            raise InputError(f"{notes[0] if notes else f'{path}:'} {error}") from error
    return by_speaker(audio, speakers, options.sides, path), rate, notes


def _log(name: str, sides: Sides, tool_log: ToolLog | None, domain: Domain | None) -> CallLog:
    conditions: dict[str, object] = {TOOL_TIME_DOUBT: tool_log.doubt} if tool_log else {}
    if tool_log and domain is None:
        conditions["writes"] = "guessed"
    if delays := [leak.delay for leak in sides.leaks.values() if not leak.removed]:
        conditions[LEAK_DELAY] = seconds(max(delays))
    started = CallStarted(
        at=0,
        format=FORMAT,
        call=name,
        domain=domain.name if domain else UNKNOWN,
        task=name,
        trial=0,
        audio="recording",
        agent=UNKNOWN,
        caller=UNKNOWN,
        clock="real",
        conditions=conditions,
    )
    tool_events = Writes(domain).described(tool_log.events) if tool_log else ()
    events: list[Event] = [*spoken_events(sides), *tool_events]
    events.sort(key=lambda event: event.at)
    end: Samples = max(len(sides.played["agent"]), events[-1].at)
    return CallLog([started, *events, CallEnded(at=end, reason="recording_ended")])


def _lacks_arguments(request: ToolRequested, domain: Domain) -> bool:
    tool, given = domain.tools.get(request.tool), request.arguments
    required = tool.schema["parameters"].get("required", ()) if tool and tool.confirm else ()
    return any(not isinstance(given, dict) or given.get(name) is None for name in required)


def _notes(
    tool_logs: Sequence[ToolLog | None], domain: Domain | None, used: set[str], *, recognised: bool
) -> list[str]:
    if not any(tool_logs):
        return ["With no tool log there is no audit. Give one with --tools."]
    if domain is None:
        return ["With no --domain, writes were guessed from the tools' names, so no finding is sure."]
    notes = [f"By its tools, the domain was taken to be {domain.name}."] if recognised else []
    if strangers := sorted(used - domain.tools.keys()):
        notes.append(f"These are not tools of {domain.name}, and were not audited: {', '.join(strangers)}.")
    if bare := sorted(
        {
            event.tool
            for log in tool_logs
            if log
            for event in log.events
            if isinstance(event, ToolRequested) and _lacks_arguments(event, domain)
        }
    ):
        notes.append(
            f"The tool log lacks arguments of {', '.join(bare)}, so their read-back was not checked in full."
        )
    return notes
