import ast
from collections import Counter
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "voicebench"


def test_no_two_classes_share_a_name():
    modules = (ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py"))
    names = Counter(node.name for module in modules for node in module.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_no_folder_of_connect_or_run_is_crowded():
    files = Counter(path.parent for top in ("connect", "run") for path in (PACKAGE / top).rglob("*.py"))
    assert max(files.values()) <= 16, files.most_common(1)
