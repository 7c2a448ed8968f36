"""Applying rules, written as in rules.yaml, to a screenplay."""

from voicebench.score.rules import apply_rules
from voicebench.world.rules import Rule


def results(play, *, options=None, **rule):
    return apply_rules(play.end().log, [Rule(id="r", **rule)], **options or {})


def verdict(play, **rule):
    found = results(play, **rule)
    return "broken" if found.findings else "uncertain" if found.uncertain else "kept"
