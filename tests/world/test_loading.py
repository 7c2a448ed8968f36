import pytest

from tests.support.library import TOOLS, library
from voicebench.errors import InputError
from voicebench.world.loading import load_domain


def test_a_folder_is_a_domain(tmp_path):
    domain = library(tmp_path)
    assert (domain.policy, list(domain.tasks), list(domain.data)) == (
        "Lend books.",
        ["idle"],
        ["agent", "user"],
    )
    assert [tool.name for tool in domain.tools_of("caller")] == ["tap_card"]
    assert "has_loans" not in [tool.name for tool in domain.tools_of("agent")]


def test_yaml_keeps_dates_zip_codes_and_no_as_text(tmp_path):
    domain = library(tmp_path, {"data.json": None, "data.yaml": "row: [2025-01-31, 02134, no, 7]"})
    assert domain.data["agent"] == {"row": ["2025-01-31", "02134", "no", 7]}


def test_two_domains_with_the_same_folder_name_keep_their_own_tools(tmp_path):
    folders = [tmp_path / owner / "shop" for owner in ("mine", "yours")]
    for folder in folders:
        folder.mkdir(parents=True)
    mine, yours = (
        library(folders[0]),
        library(folders[1], {"tools.py": TOOLS.replace("def borrow", "def lend")}),
    )
    assert (mine.tools.keys() - yours.tools.keys(), yours.tools.keys() - mine.tools.keys()) == (
        {"borrow"},
        {"lend"},
    )


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"policy.md": None}, r"there is no policy\.md"),
        ({"tools.py": None}, r"there is no tools\.py"),
        ({"tools.py": "\ndef broken(:"}, r"tools\.py, line 2"),
        ({"tools.py": "\n\nimport no_such_package"}, r"tools\.py, line 3: ModuleNotFoundError"),
        ({"tools.py": TOOLS.replace("title: str", "title: 'Missing'")}, r"tool borrow.*Missing"),
        ({"tools.py": TOOLS.replace("def borrow", "async def borrow")}, r"line 21: tool borrow.*not `async"),
        ({"tools.py": TOOLS.replace("def borrow(store, ", "def borrow(")}, r"borrow: its first parameter"),
        ({"tools.py": TOOLS.replace("def crash(store)", "def crash()")}, r"crash: its first parameter"),
        ({"tools.py": TOOLS.replace('by="caller"', 'by="user"')}, r"tap_card: `by` cannot be 'user'"),
        ({"tools.py": TOOLS.replace("@tool(writes=", "@tool(confirm=")}, r"charge: `confirm` must be"),
        ({"tools.py": TOOLS.replace('("borrow",)', '("borrow")')}, r"borrow: `action`.*needs a comma"),
        ({"tools.py": TOOLS.replace('{"title": "text"}', '["title"]')}, r"borrow: `read_back` must"),
        ({"tools.py": TOOLS.replace('"title": "text"', '"title": "txt"')}, r"Did you mean 'text'"),
        ({"tools.py": TOOLS.replace(", _fee))", ", [_fee]))")}, r"borrow: `details` must be a function"),
        ({"tasks.yaml": "tasks: [{id: a, facts: four}]"}, r"task a: facts: Input should be a list"),
        ({"data.json": '{"members": '}, r"data\.json: .*line 1"),
        ({"data.json": "[]"}, r"data\.json: expected tables"),
        ({"data.yaml": "a: 1"}, r"both data\.json and data\.yaml"),
        ({"tasks.yaml": ""}, r"tasks\.yaml: expected a list"),
        ({"tasks.yaml": "task: []"}, r"Did you mean 'tasks'"),
        ({"tasks.yaml": "format: 99\ntasks: [{id: a}]"}, r"format 99.*Upgrade"),
        ({"tasks.yaml": "tasks: [{id: a}, {id: a}]"}, r"task a: two tasks"),
        ({"tasks.yaml": "tasks: [{id: a}, nonsense]"}, r"task 2"),
        ({"tasks.yaml": "tasks: [{id: a, action: []}]"}, r"task a: .*Did you mean 'actions'"),
        ({"tasks.yaml": "tasks: [{id: a, actions: [{tool: borow}]}]"}, r"task a: .*Did you mean 'borrow'"),
        ({"tasks.yaml": "tasks: [{id: a, checks: [{helper: has_loan}]}]"}, r"Did you mean 'has_loans'"),
        (
            {"tasks.yaml": "tasks: [{id: a, goal: {requests: [{say: Hi, tool: borow}]}}]"},
            r"unknown tool 'borow'",
        ),
    ],
)
def test_a_faulty_domain_is_refused_with_the_place_and_the_cause(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        library(tmp_path, files)


def test_unknown_names_get_a_suggestion(tmp_path):
    with pytest.raises(InputError, match="Did you mean 'telecom'"):
        load_domain("telcom")
    with pytest.raises(InputError, match="Did you mean 'idle'"):
        library(tmp_path).task("idel")
