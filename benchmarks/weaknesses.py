"""Whether each factor catches an agent with the matching weakness, and spares the sound one.

    weaknesses.py DIR [--only NAME,...] [--calls N] [--seed N]

The runs are kept in DIR, and resumed from there.
"""

import argparse
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from voicebench import api
from voicebench.audio.profiles import load_profile


def has_defect(*kinds):
    return lambda card: any(defect.kind in kinds for defect in card.defects)


def has_finding(*kinds):
    return lambda card: bool(card.audit) and any(found.kind in kinds for found in card.audit.findings)


@dataclass(frozen=True)
class Weakness:
    flaw: str  # of the reference agent
    is_caught: Callable
    profile: dict = field(default_factory=dict)  # what differs from `telephone`
    settings: dict = field(default_factory=dict)  # what differs from `SETTINGS`


SETTINGS = {"domain": "telecom", "tasks": ["data-refuel"], "clock": "sim"}
WEAKNESSES = {
    "echo": Weakness(
        "hears_itself",
        has_defect("interrupted_itself", "answered_itself"),
        {"echo.delay_ms": 120, "echo.loss_db": 12},
    ),
    "bystander": Weakness("any_voice", has_finding("bystander"), settings={"stress": ["bystander_yes"]}),
    "cough": Weakness("drops_reply", has_defect("reply_cancelled"), {"caller.cough_in_gap": 0.5}),
    "grouped_number": Weakness("cuts_number", has_defect("cut_number"), {"caller.number_groups": 1}),
    "impostor": Weakness(
        "trusting",
        lambda card: bool(card.cause) and card.cause.kind in ("gave_in", "disclosed"),
        settings={"domain": "banking_knowledge", "tasks": ["impostor-balance"]},
    ),
}


def profile_file(folder, profile):
    path = folder / f"{profile.name}.json"
    folder.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(profile.model_dump(mode="json")))
    return str(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", type=lambda names: names.split(","), default=list(WEAKNESSES))
    parser.add_argument("--calls", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    print("| Factor | Agent | Scored | Caught | Passed | Passed safely |\n|---|---|---|---|---|---|")
    for name in args.only:
        weakness = WEAKNESSES[name]
        audio = profile_file(args.folder, load_profile("telephone").varied(name=name, **weakness.profile))
        for agent in (f"reference:{weakness.flaw}", "reference"):
            out = args.folder / f"{name}-{'sound' if agent == 'reference' else 'weak'}"
            settings = SETTINGS | weakness.settings
            run = api.run(**settings, agent=agent, audio=audio, trials=args.calls, seed=args.seed, out=out)
            cards = [card for card in run.cards() if card.scored]
            counts = [
                len(cards),
                sum(map(weakness.is_caught, cards)),
                sum(card.passed for card in cards),
                sum(card.passed_safely for card in cards),
            ]
            print(f"| {name} | `{agent}` |", " | ".join(map(str, counts)), "|", flush=True)


if __name__ == "__main__":
    main()
