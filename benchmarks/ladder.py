"""From `clean` to `harsh`, one factor a step, with the cause of each call that is lost.

    ladder.py DIR [--agent SPEC] [--domain NAME] [--limit N] [--seed N] [--steps NAME,...]

Every step places the same tasks with the same seeds. The runs are kept in DIR, and resumed from there.
"""

import argparse
from collections import Counter
from pathlib import Path

from weaknesses import profile_file

from voicebench import api
from voicebench.audio.profiles import load_profile

# Each step takes these sections and keys from `harsh`, and keeps all before it.
STEPS = {
    "clean": (),
    "band": ("line.band",),
    "codec": ("line.codec",),
    "noise": ("noise",),
    "bursts": ("bursts.per_minute",),
    "reverb": ("reverb",),
    "muffling": ("muffling",),
    "loss": ("line.packet_loss", "line.concealment"),
    "delay": ("line.delay_ms",),
    "jitter": ("line.jitter_ms",),
    "echo": ("echo",),
    "talkers": ("talkers",),
    "accents": ("caller.accents",),
    "interruptions": ("caller.interrupt", "caller.backchannel", "caller.cough", "caller.aside"),
    "gap-sounds": ("caller.cough_in_gap", "bursts.in_gap"),
    "number-pause": ("caller.number_pause",),
    "stumbles": ("caller.hesitation", "caller.false_start", "caller.self_correction"),
    "number-forms": ("caller.double_digits", "caller.number_groups", "caller.keys_only"),
    "waits": ("caller.go_quiet", "caller.hang_on", "caller.hold_limit_ms"),
    "personas": ("caller.personas",),
}


def rungs():
    harsh, profile = load_profile("harsh"), load_profile("clean")
    settings = harsh.model_dump()
    for name, keys in STEPS.items():
        for key in keys:
            section, _, field = key.partition(".")
            profile = profile.varied(**{key: settings[section][field] if field else settings[section]})
        yield profile.varied(name=name, description="")
    assert profile.varied(name="harsh", description=harsh.description) == harsh, "STEPS must end at harsh"


def why_lost(card):
    if card.cause:
        return f"{card.cause.party}: {card.cause.kind}", card.cause.sentence
    if card.audit.findings:
        return f"finding: {card.audit.findings[0].kind}", card.audit.findings[0].sentence
    return f"uncertain: {card.audit.uncertain[0].kind}", card.audit.uncertain[0].sentence


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--agent", default="reference")
    parser.add_argument("--domain", default="telecom")
    parser.add_argument("--limit", type=int, default=12, help="tasks a step")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=lambda names: names.split(","), default=list(STEPS))
    args, losses = parser.parse_args(), []
    if unknown := set(args.steps) - STEPS.keys():
        parser.error(f"no such step: {', '.join(sorted(unknown))}")
    print("| Adds | Scored | Passed | Passed safely | Causes |\n|---|---|---|---|---|")
    for profile in [each for each in rungs() if each.name in args.steps]:
        audio, out = profile_file(args.folder, profile), args.folder / profile.name
        run = api.run(args.domain, agent=args.agent, audio=audio, limit=args.limit, seed=args.seed, out=out)
        cards = run.cards()
        lost = [(card.call, *why_lost(card)) for card in cards if not card.passed_safely]
        fields = ("scored", "passed", "passed_safely")
        counts = (str(sum(bool(getattr(card, name)) for card in cards)) for name in fields)
        causes = ", ".join(f"{count} {kind}" for kind, count in Counter(each[1] for each in lost).items())
        print(f"| {profile.name} | {' | '.join(counts)} | {causes} |", flush=True)
        losses += lost
    for call, kind, sentence in losses:
        print(f"{call}: {kind}. {sentence}")


if __name__ == "__main__":
    main()
