"""Holds a domain to what was recorded from tau2-bench's own environments and evaluators."""

import hashlib
import json
from dataclasses import asdict

from voicebench.files import read_data, read_json_lines
from voicebench.imports.replay import replay
from voicebench.tau.replay import ReplayCase
from voicebench.world.changes import differences, equal

COMPONENTS = ("reward", "db", "env_assertions", "actions", "communicate")


def golden_cases(tau_dir, name):
    """All but those with a call that breaks its schema, which we refuse and tau2-bench does not."""
    cases = (case for _, case in read_json_lines(tau_dir / "golden" / f"{name}.jsonl.gz"))
    return [case for case in cases if not any(step.get("off_schema") for step in case["steps"])]


def disagreements(domain, case):
    """Each way in which our replay differs from the record."""
    ours = asdict(replay(ReplayCase.model_validate(case), domain))
    recorded = {key: case["expected"][key] for key in COMPONENTS}
    recorded |= {"ok": [step["ok"] for step in case["steps"]], "changes": case["changes"]}
    return [
        f"{case['id']} {change.path}: recorded {change.before!r:.200}, ours {change.after!r:.200}"
        for change in differences(recorded, {key: ours[key] for key in recorded}, equal)
    ]


def assert_agrees_with_golden(domain, tau_dir):
    """The loaded state, then every case: reward, components, each step's success and the changes."""
    hashes = read_data(tau_dir / "golden" / "loaded_state.json")[domain.name]
    for owner, state in domain.data.items():
        digest = hashlib.sha256(json.dumps(state, sort_keys=True, default=str).encode()).hexdigest()
        assert digest == hashes[f"{owner}_hash"], f"the {owner}'s loaded state differs"
    cases = golden_cases(tau_dir, domain.name)
    assert cases
    wrong = [found for case in cases if (found := disagreements(domain, case))]
    shown = "\n".join(line for found in wrong[:10] for line in found[:4])
    assert not wrong, f"{len(wrong)} of {len(cases)} cases disagree:\n{shown}"


def assert_follows_contract(domain, tau_dir, absent=()):
    """The same tools on each side, with the same parameters, required ones and defaults."""
    contract = read_data(tau_dir / "contracts" / f"{domain.name}.json")
    for side, key in (("agent", "agent_tools"), ("caller", "user_tools")):
        entries = {entry["name"]: entry for entry in contract.get(key) or () if entry["name"] not in absent}
        ours = {name: tool for name, tool in domain.tools.items() if tool.by == side}
        assert ours.keys() == entries.keys()
        for name, tool in ours.items():
            assert tool.schema["description"], name
            assert tool.listed != entries[name]["discoverable"], name
            assert _outline(tool.schema["parameters"]) == _outline(entries[name]["parameters"]), name


def _outline(schema):
    return {
        name: (_types(field, schema), name in schema.get("required", ()), field.get("default"))
        for name, field in schema["properties"].items()
    }


def _types(field, schema):
    if "$ref" in field:
        return _types(schema["$defs"][field["$ref"].rsplit("/", 1)[-1]], schema)
    if "anyOf" in field:
        return set().union(*(_types(option, schema) for option in field["anyOf"]))
    return {field.get("type")}
