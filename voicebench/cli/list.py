import argparse
import json
from functools import partial
from pathlib import Path

from voicebench.cli import DONE

_USUAL = ["domains", "profiles", "accents", "flaws"]
_TOPICS = (*_USUAL, "tasks", "agents", "scorers", "factors", "personas")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "topic", nargs="?", choices=_TOPICS, help="default: the first four, or with --domain its tasks"
    )
    parser.add_argument("--domain", metavar="NAME|DIR")
    parser.add_argument("--tau-data", metavar="DIR", help="list the official tasks")
    parser.add_argument("--split", metavar="NAME", help="list the tasks of this split, such as adversarial")
    parser.add_argument("--json", action="store_true", help="print only JSON on standard output")


def main(args: argparse.Namespace) -> int:
    from voicebench.report.terminal import console, table

    usual = ["tasks"] if args.domain else _USUAL
    lists = {topic: _entries(topic, args) for topic in ([args.topic] if args.topic else usual)}
    if args.json:
        print(json.dumps(lists))
    else:
        for topic, entries in lists.items():
            console().print(table([topic.capitalize(), ""], entries.items(), text_columns=2))
    return DONE


def _entries(topic: str, args: argparse.Namespace) -> dict[str, str]:
    from voicebench.audio.profiles import load_profile, profile_names
    from voicebench.connect.registry import connector_class, kind_names
    from voicebench.errors import InputError
    from voicebench.reference.flaws import FLAWS
    from voicebench.run.sweep import FACTORS
    from voicebench.score.user_scorers import ENTRY_POINTS, load_scorers
    from voicebench.speech.accents import ACCENTS
    from voicebench.tau.official import load_official, split_ids
    from voicebench.user_code import installed
    from voicebench.world.hosting import hosted
    from voicebench.world.loading import domain_names, load_domain
    from voicebench.world.personas import bundled_personas

    if topic == "domains":
        return {name: f"{len(load_domain(name).tasks)} tasks" for name in domain_names()}
    if topic == "profiles":
        return {name: load_profile(name).description for name in profile_names()}
    if topic == "accents":
        return {name: accent.method for name, accent in ACCENTS.items()}
    if topic == "flaws":
        return {f"reference:{name}": description for name, description in FLAWS.items()}
    if topic == "factors":
        return {name: f"{factor.label}: {', '.join(factor.values)}" for name, factor in FACTORS.items()}
    if topic == "agents":
        return {kind.usage: _summary(kind.__doc__) for kind in map(connector_class, kind_names())}
    if topic == "scorers":
        return {each.name: _summary(each.doc) for each in load_scorers(sorted(installed(ENTRY_POINTS)))}
    if topic == "personas":
        personas = hosted(args.domain).personas if args.domain else bundled_personas()
        return {name: persona.description for name, persona in personas.items()}
    if not args.domain:
        raise InputError("Say whose tasks to list: voicebench list tasks --domain telecom")
    official = partial(load_official, args.domain, Path(args.tau_data)) if args.tau_data else None
    domain = hosted(args.domain, official)
    return {
        task.id: task.description
        or (task.goal.requests[0].say if task.goal and task.goal.requests else "")
        or " ".join(turn.say for turn in task.turns[:1])
        for task in map(domain.task, split_ids(domain, args.split) if args.split else domain.tasks)
    }


def _summary(doc: str | None) -> str:
    return (doc or "").strip().partition("\n")[0]
