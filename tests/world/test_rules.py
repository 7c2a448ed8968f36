import shutil
from pathlib import Path

import pytest

import voicebench.world
from voicebench.errors import InputError
from voicebench.world.loading import load_domain


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(voicebench.world.__file__).with_name("template"), tmp_path / "own")


def load(folder, rules):
    (folder / "rules.yaml").write_text(rules)
    return load_domain(folder)


def test_rules_are_read_as_a_list_or_under_a_key(folder):
    rules = "- {id: 1, must_say: recorded, within_turns: '1'}\n- {id: card, never_say: [card_number]}\n"
    for text in (rules, f"format: 1\nrules:\n{rules}"):
        first, second = load(folder, text).rules
        assert (first.id, first.must_say, first.within_turns) == ("1", ("recorded",), 1)
        assert second.kind == "never_say"


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("", "asks for nothing"),
        ("judge: ", "`judge` has no value"),
        ("never_say: Credit card numbers", "write card_number"),
        ("verify_with: READ, success: {data: {ok: true}}", "data.FIELD"),
        ("proof: [[]]", "any caller would meet"),
        ("must_say: []", "asks for nothing"),
        ("must_sya: hello", "Did you mean 'must_say'"),
        ("must_say: a, never_say: b", "both `must_say` and `never_say`"),
        ("must_say: hello, within_turns: 0", "within_turns"),
        ("must_say: '...'", "holds no words"),
        ("never_say: x, within_turns: 1", "`within_turns` goes with `must_say`"),
        ("never_say: card_numbr", "Did you mean 'card_number'"),
        ("never_say: card number", "write card_number"),
        (r"never_say: '\d{4}'", "between slashes"),
        ("never_say: '/(/'", "not a regular expression"),
        ("never_say: '/[[:digit:]]{16}/'", "has [:digit:], which is not supported"),
        ("must_say: '/ref [0-9[:upper:]]+/'", "has [:upper:], which is not supported"),
        ("must_say: '/a*/'", "matches even when nothing is said"),
        ("tool: READ", "needs `before`"),
        ("tool: READ, before: READ", "in both"),
        ("tool: READ, before: WRITEx", "Did you mean 'WRITE'"),
        ("verify_with: nothing", "unknown tool 'nothing'"),
        ("verify_with: READ, fields: zodiac_sign", "has the field 'zodiac_sign'"),
    ],
)
def test_a_rule_that_could_never_fire_is_refused(folder, rule, cause):
    tools = load_domain(folder).tools.values()
    read, write = (next(tool.name for tool in tools if tool.writes == writes) for writes in (False, True))
    with pytest.raises(InputError) as refusal:
        load(folder, f"- {{id: mine, {rule}}}".replace("READ", read).replace("WRITE", write))
    assert "rules.yaml, rule mine: " in str(refusal.value)
    assert cause.replace("WRITE", write) in str(refusal.value)


def test_a_misnamed_file_is_not_passed_over(folder):
    (folder / "rules.yaml.txt").write_text("- {id: card, never_say: card_number}")
    with pytest.raises(InputError, match=r"Name it rules\.yaml"):
        load_domain(folder)


def test_a_tasks_rules_are_checked_with_the_domains(folder):
    (folder / "tasks.yaml").write_text("tasks:\n- {id: a, rules: [{id: mine, must_say: hello}]}")
    assert load_domain(folder).task("a").rules[0].must_say == ("hello",)
    with pytest.raises(InputError, match="task a, rule mine: two rules have this id"):
        load(folder, "- {id: mine, never_say: ssn}")
