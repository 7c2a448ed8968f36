"""A digest of each scorer's results on a fixed corpus, and the table of them by version.

To record those of new versions: python -m tests.support.score_digests
"""

import hashlib
import json
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from voicebench.files import adapter, read_data, validate
from voicebench.log.call_log import read_log
from voicebench.log.events import Write
from voicebench.run.plan import open_domain
from voicebench.run.store.folder import load_run
from voicebench.score.audit import audit
from voicebench.score.card import VERSIONS, Card, make_card, score_call
from voicebench.score.outcome import Outcome
from voicebench.world.task import Task

COMMAND = "python -m tests.support.score_digests"
FIXTURES = Path(__file__).parents[1] / "fixtures"
TABLE = FIXTURES / "scored-calls" / "digests.json"
_FIELDS = {"blame": "cause"}  # of a card, where it is not the scorer's name


def cards():
    domains = {}
    for manifest in sorted(FIXTURES.glob("format-1/*/run.json")):
        run = load_run(manifest.parent)
        domain = domains[run.settings.domain] = replace(open_domain(run.settings), data=run.domain_data())
        yield from (score_call(run.log(call.id), domain, run.tasks[call.task]) for call in run.finished())
    corpus = read_data(TABLE.with_name("corpus.json.gz"))
    for call in corpus["calls"]:
        log = _log(call["events"])
        yield score_call(log, domains[log.started.domain], Task.model_validate(call["task"]))
    writes = validate(dict[str, list[Write]], corpus["writes"], "The corpus")
    for play in corpus["screenplays"]:
        log = _log(play["events"])
        found = audit(log, writes=writes[log.started.domain], expected_changes=play["expected_changes"])
        yield make_card(log, Outcome(False, False), found, {})


def results():
    """For each scorer, its part of every card. The last digits of a float vary between machines."""
    text = json.dumps(adapter(list[Card]).dump_python(list(cards()), exclude_none=True), default=str)
    scored = json.loads(text, parse_float=lambda number: round(float(number), 6))
    return {scorer: [card.get(_FIELDS.get(scorer, scorer)) for card in scored] for scorer in VERSIONS}


def digest(result):
    return hashlib.sha256(json.dumps(result, sort_keys=True).encode()).hexdigest()[:16]


def complaint(table, scorer, version, result):
    """None if the result is the one that is recorded for this version."""
    recorded = table.get(scorer, {}).get(str(version))
    if recorded is None:
        return f"Version {version} of {scorer} has no digest yet. Run: {COMMAND}"
    if recorded != digest(result):
        return (
            f"The results of {scorer} changed under version {version}. Raise its VERSION, and run: {COMMAND}"
        )
    return None


def record(path, versions, found):
    """Adds the digests of new versions, and never replaces one. Returns the complaints that remain."""
    table = read_data(path) if path.exists() else {}
    for scorer, version in versions.items():
        table.setdefault(scorer, {}).setdefault(str(version), digest(found[scorer]))
    path.write_text(json.dumps(table, indent=1) + "\n")
    complaints = (complaint(table, scorer, version, found[scorer]) for scorer, version in versions.items())
    return list(filter(None, complaints))


def _log(events):
    with TemporaryDirectory() as folder:
        path = Path(folder, "log.jsonl")
        path.write_text("".join(json.dumps(event) + "\n" for event in events))
        return read_log(path)


if __name__ == "__main__":
    sys.exit("\n".join(record(TABLE, VERSIONS, results())) or 0)
