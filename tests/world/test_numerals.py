"""Unquoted IDs, facts and keys mean what was written."""

import pytest

from voicebench.cli import main
from voicebench.errors import InputError
from voicebench.parsing import parse_yaml
from voicebench.world.loading import load_domain
from voicebench.world.world import World

WRITTEN = [
    "70692",
    "0123",
    "1e3",
    "1.10",
    "1.5e+3",
    "12:30",
    "no",
    "+15550100",
    "2026-03-09",
    "0x1F",
    "1_000",
]


@pytest.fixture
def with_tasks(tmp_path):
    folder = tmp_path / "shop"
    main(["new-domain", str(folder)])
    (folder / "tasks.yaml").unlink()

    def load(text, name="tasks.yaml", **files):
        for file, content in {name: text, **{f"{stem}.yaml": each for stem, each in files.items()}}.items():
            (folder / file).write_text(content)
        return load_domain(folder)

    return load


def test_every_key_is_text():
    keys = [*WRITTEN, "1", "1.0", "1.1", "true", "null"]
    assert list(parse_yaml("\n".join(f"{key}: 1" for key in keys))) == keys


@pytest.mark.parametrize("text", WRITTEN)
def test_an_id_is_the_same_wherever_it_is_written(with_tasks, text):
    domain = with_tasks(
        f"""
- id: {text}
  goal:
    facts:
      data: {text}
    requests: [{{say: Move it.}}]
  facts:
  - {text}
  data:
    agent:
      bookings:
        {text}:
          work: {text}
  actions:
  - tool: get_booking
    arguments:
      booking_number: {text}
""",
        data=f"bookings:\n  {text}: {{work: chain, status: booked}}",
        rules=f"- id: r\n  never_say: {text.replace('_', '')}",
    )
    task = domain.task(text)
    assert (task.goal.facts["data"].value, task.facts) == (text, (text,))
    assert text.replace("_", "") in domain.rules[0].model_dump_json()
    [result] = World(domain, task).perform(task.actions)
    assert result.text == f'{{"work": "{text}", "status": "booked"}}'


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("tasks.yaml", "[{id: 1.10, caller_number: 555.0100, data: {agent: {fee: 12.50, day: 2026-03-09}}}]"),
        (
            "tasks.json",
            '[{"id": 1.10, "caller_number": 555.0100, '
            '"data": {"agent": {"fee": 12.50, "day": "2026-03-09"}}}]',
        ),
        (
            "tasks.toml",
            "[[tasks]]\nid = 1.10\ncaller_number = 555.0100\ndata.agent = {fee = 12.50, day = 2026-03-09}",
        ),
    ],
)
def test_a_number_stays_one_where_no_text_is_wanted(with_tasks, name, text):
    task = with_tasks(text, name).task("1.10")
    assert (task.caller_number, task.data["agent"]) == ("555.0100", {"fee": 12.5, "day": "2026-03-09"})


def test_a_new_record_takes_its_types_from_the_others(with_tasks):
    domain = with_tasks(
        "[{id: t, data: {agent: {cards: {2: {pin: 4321, frozen: no, limit: 9.50, note: no}}}}}]",
        data='cards: {1: {pin: "1234", frozen: true, limit: 5, note: lost}}',
    )
    record = {"pin": "4321", "frozen": False, "limit": 9.5, "note": "no"}
    assert domain.task("t").data["agent"]["cards"] == {"2": record}


@pytest.mark.parametrize(
    ("fields", "hint"),
    [
        ("setup: [{helper: open}]", "Choose from: arguments, by, compare, shows, tool."),
        ("checks: [{tool: open}]", "Choose from: arguments, expect, helper."),
        ("goal: {requests: [{say: Hi, instead: {say: Oh, tools: x}}]}", "Did you mean 'tool'?"),
        ("goal: {requests: [], facts: {zip: {value: 1, sey: x}}}", "Did you mean 'say'?"),
    ],
)
def test_a_refused_key_is_offered_only_the_keys_of_its_place(with_tasks, fields, hint):
    with pytest.raises(InputError) as refusal:
        with_tasks(f"[{{id: t, {fields}}}]")
    assert str(refusal.value).endswith(hint)
