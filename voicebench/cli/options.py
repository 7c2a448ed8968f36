"""The flags that `run` and `sweep` share, and how they become settings."""

import argparse
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from voicebench.run.settings import Settings


def listed(text: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in text.split(",") if part.strip())


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def add_agent_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("agent").add_argument
    add(
        "--agent",
        metavar="SPEC",
        help="reference (default), reference:FLAW, chat:MODEL, cascade:MODEL, realtime:MODEL, gemini:MODEL, "
        "twilio:URL, a ws:// or wss:// URL, or module:factory",
    )
    add("--agent-base-url", metavar="URL", help="another server for the agent's model")
    add(
        "--agent-header",
        dest="agent_headers",
        action="append",
        metavar="'NAME: VALUE'",
        help="send this HTTP header; may be repeated, and values are never stored",
    )
    add("--agent-dialect", choices=("current", "beta", "live"), help="which Realtime protocol to speak")
    add("--agent-voice", metavar="NAME", help="one of the model's voices")
    add("--agent-temperature", type=float, metavar="T", help="default: the model's own")
    add(
        "--agent-input-rate",
        type=positive,
        metavar="HZ",
        help="for a Realtime server that needs other than 24000",
    )
    add(
        "--agent-keys",
        metavar="DIGITS",
        help="press these when a twilio: call connects; w waits half a second",
    )
    add("--tools-bind", metavar="[HOST:]PORT", help="where the tool endpoint listens (default: loopback)")
    add("--tools-url", metavar="URL", help="the address at which a remote agent reaches --tools-bind")


def agent_options_from(args: argparse.Namespace) -> dict[str, object]:
    from voicebench.connect.options import AgentOptions

    given = {name.removeprefix("agent_"): value for name, value in vars(args).items() if value is not None}
    return {name: given[name] for name in AgentOptions.model_fields if name in given}


def add_reader_options(parser: argparse.ArgumentParser, default: str = "rules") -> argparse._ArgumentGroup:
    group = parser.add_argument_group("reader")
    add = group.add_argument
    add("--reader", metavar="SPEC", help=f"what reads each turn: rules or chat:MODEL (default: {default})")
    add("--reader-base-url", metavar="URL", help="another server for the reader's model")
    return group


def add_stored_reader_options(
    parser: argparse.ArgumentParser, default: str = "rules"
) -> argparse._ArgumentGroup:
    """For the commands that read calls which are over."""
    group = add_reader_options(parser, default)
    group.add_argument(
        "--concurrency", type=positive, metavar="N", help="calls that models work on at once (default: 16)"
    )
    return group


def add_judge_options(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("judge and cost")
    add = group.add_argument
    add("--judge", metavar="MODEL", help="a chat model for assertions in prose and for uncertain findings")
    add("--judge-base-url", metavar="URL", help="another server for the judge")
    add_prices_option(group)
    return group


def add_prices_option(group: argparse._ArgumentGroup) -> None:
    group.add_argument(
        "--prices", metavar="FILE", help="your models' prices, in JSON, YAML or TOML; kept with the run"
    )


def add_run_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--domain",
        required=True,
        metavar="NAME|DIR",
        help="a bundled domain (see `voicebench list`) or your folder",
    )
    add("--audio", type=listed, metavar="text|PROFILE,...", help="profile names or files (default: text)")
    add(
        "--out",
        metavar="DIR",
        help="where the run goes; give it again to resume (default: under transcripts/)",
    )
    add("--json", action="store_true", help="print only JSON on standard output")

    add_agent_options(parser)

    add = parser.add_argument_group("caller").add_argument
    add("--caller", metavar="SPEC", help="scripted (default) or chat:MODEL")
    add("--caller-base-url", metavar="URL", help="another server for the caller's model")
    add("--caller-temperature", type=float, metavar="T", help="default: the model's own")
    add(
        "--caller-voice", metavar="MODEL:VOICE,...", help="speak through a speech endpoint, as in tts-1:alloy"
    )
    add("--caller-voice-base-url", metavar="URL", help="another server for the caller's voice")

    add_reader_options(parser)
    add_judge_options(parser).add_argument(
        "--max-cost", type=float, metavar="DOLLARS", help="begin no further call once the run has cost this"
    )

    add = parser.add_argument_group("tasks").add_argument
    add("--tasks", type=listed, metavar="ID,...", help="these tasks, or `all` (default: a small spread)")
    add("--limit", type=positive, metavar="N", help="a spread of N tasks")
    add("--trials", type=positive, metavar="K", help="calls for each task and condition (default: 1)")
    add("--seed", type=int, metavar="S", help="picks voices, noise and wording (default: 0)")
    add(
        "--stress",
        nargs="?",
        const=("all",),
        type=listed,
        metavar="EVENT,...",
        help="add scripted corrections and barge-ins (default: all eight, in turn)",
    )
    add("--tau-data", metavar="DIR", help="run the official tasks, from a tau2-bench checkout")
    add("--split", metavar="NAME", help="a split of the official tasks (default: base)")
    add("--mode", choices=("default", "no-user", "oracle-plan"), help="an ablation")
    add("--retrieval", metavar="KIND", help="none, required, full, grep, bm25 (default), dense or all")
    add("--embeddings", metavar="MODEL", help="the model for dense retrieval")

    add = parser.add_argument_group("time").add_argument
    add("--clock", choices=("sim", "real"), help="default: sim for the reference agent, real for any other")
    add("--concurrency", type=positive, metavar="N", help="calls at once (default: one for each core)")
    add("--workers", type=positive, metavar="N", help="processes that share them (default: up to one a core)")
    add("--ray", metavar="ADDRESS", help="place the calls on this Ray cluster: HOST:PORT, or auto")
    add(
        "--tool-delay-ms",
        type=float,
        metavar="MS",
        help="how long each of the agent's tools takes (default: 100)",
    )
    add(
        "--revoke-ms",
        type=int,
        metavar="MS",
        help="a correction this long before a write stops it (default: 300)",
    )
    add(
        "--max-lateness-ms",
        type=positive,
        metavar="MS",
        help="how far we may fall behind the real clock (default: 250)",
    )
    add("--max-call-seconds", type=positive, metavar="S", help="default: 1200")
    add(
        "--silence-limit",
        type=positive,
        metavar="S",
        help="end a call when the agent is silent so long (default: 30)",
    )


def settings_from(args: argparse.Namespace) -> "Settings":
    from voicebench.files import validate
    from voicebench.run.settings import LIMIT_FLAGS, Settings

    given = {name: value for name, value in vars(args).items() if value is not None}
    fields = {name: value for name, value in given.items() if name in Settings.model_fields}
    limits = {name: given[flag] for flag, name in LIMIT_FLAGS.items() if flag in given}
    fields["agent_options"] = agent_options_from(args)
    return validate(Settings, fields | {"limits": limits}, "The command line")
