import json

import pytest

from tests.support.library import library
from voicebench.errors import InputError
from voicebench.tau.official import load_official, split_ids

OFFICIAL = """
from voicebench.files import read_data
from voicebench.tau.official import Official


def load(folder):
    return Official("Official policy.", {"agent": {"members": read_data(folder / "db.json")["members"]}})
"""
TASKS = [{"id": name, "user_scenario": {"instructions": "Call."}} for name in "ab"]
MISSPELT = {"initial_state": {"initialization_actions": [{"func_name": "borow"}]}}


@pytest.fixture
def code(tmp_path):
    (tmp_path / "library").mkdir()
    return library(tmp_path / "library", {"official.py": OFFICIAL}).folder


def checkout(root, files=None):
    folder = root / "tau2-bench/data/tau2/domains/library"
    folder.mkdir(parents=True)
    for name, content in ({"db.json": {"members": {}}, "tasks.json": TASKS} | (files or {})).items():
        (folder / name).write_text(json.dumps(content))
    return root / "tau2-bench"


@pytest.mark.parametrize("inside", [".", "data"])
def test_the_data_is_found_from_a_checkout_or_its_data_folder(tmp_path, code, inside):
    domain = load_official(code, checkout(tmp_path) / inside)
    assert (domain.policy, split_ids(domain)) == ("Official policy.", ("a", "b"))
    assert "borrow" in domain.tools


def test_splits_come_from_the_data_and_base_is_the_default(tmp_path, code):
    domain = load_official(code, checkout(tmp_path, {"split_tasks.json": {"base": ["b"], "train": ["a"]}}))
    assert [split_ids(domain, split) for split in (None, "train", "full")] == [("b",), ("a",), ("a", "b")]
    with pytest.raises(InputError, match="Did you mean 'train'"):
        split_ids(domain, "trian")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"db.json": {"users": {}}}, r"not laid out as tau2-bench's library data is .*KeyError: 'members'"),
        ({"tasks.json": []}, r"tasks\.json: has no tasks"),
        ({"tasks.json": [TASKS[0], {"id": "b"}]}, r"tasks\.json, task 2: user_scenario"),
        ({"tasks.json": TASKS * 2}, r"task 3: two tasks have the id 'a'"),
        ({"tasks.json": [TASKS[0] | MISSPELT]}, r"task 1: unknown function 'borow'"),
        ({"split_tasks.json": {"base": ["z"]}}, r"split_tasks\.json: split 'base' names task 'z'"),
    ],
)
def test_damaged_data_is_refused_with_the_place_and_the_cause(tmp_path, code, files, message):
    with pytest.raises(InputError, match=message):
        load_official(code, checkout(tmp_path, files))


def test_a_wrong_folder_is_told_where_the_data_comes_from(tmp_path):
    for folder in (tmp_path, tmp_path / "absent"):
        with pytest.raises(InputError, match=r"github\.com/sierra-research/tau2-bench"):
            load_official("telecom", folder)


def test_only_tau2_benchs_domains_have_official_data(tmp_path):
    for name in (library(tmp_path).folder, "telecom-deluxe"):
        with pytest.raises(InputError, match="is not a tau2-bench domain"):
            load_official(name, tmp_path)
