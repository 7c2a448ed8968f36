"""Each of these kinds of file or value once crashed a parser under benchmarks/fuzz.py."""

import json
import math
import zipfile
from dataclasses import fields

import openpyxl
import pytest

from tests.support.stored_runs import store_run
from voicebench.addresses import check_url
from voicebench.annotate.listening import load_listening
from voicebench.audio.profiles import load_profile
from voicebench.errors import InputError
from voicebench.files import validate
from voicebench.imports.recordings.tool_log import read_tool_log
from voicebench.llm.fields import read_fields
from voicebench.redaction import HIDDEN, SecretSet
from voicebench.run.store.expected import fitting_expected
from voicebench.speech.formants import SPEEDS
from voicebench.speech.stretches import Stretch
from voicebench.world.backend.config import DeclaredWrite
from voicebench.world.backend.declaration import read_backend
from voicebench.world.backend.details import ServiceAnswer, all_details
from voicebench.world.backend.drafting import drafted_files
from voicebench.world.backend.openapi import ApiDescription, Definition
from voicebench.world.backend.pointers import alike, value_at
from voicebench.world.backend.states import expected_state
from voicebench.world.changes import REMOVED
from voicebench.world.expected import DomainRecord
from voicebench.world.task_files import read_tasks

DIGITS = "9" * 5000


def written(path, content):
    path.write_text(content if isinstance(content, str) else json.dumps(content))
    return path


def backend(folder, schema=None, api=None, **keys):
    parameter = {"name": "day", "in": "query", "required": True, "schema": schema or {}}
    paths = {"/book": {"post": {"operationId": "book", "parameters": [parameter]}}}
    written(folder / "api.json", {"openapi": "3.1.0", "paths": paths} | (api or {}))
    config = {"url": "http://127.0.0.1:1", "openapi": "api.json"} | keys
    return read_backend(written(folder / "backend.json", config))


@pytest.mark.parametrize("schema", [{"type": True}, {"type": None}, {"enum": 7}, {"format": []}], ids=str)
def test_a_keyword_of_the_wrong_type_is_left_out_of_a_schema(tmp_path, schema):
    api = backend(tmp_path, schema).api
    assert api.operations[0].parameters["properties"] == {"day": {}}
    assert "day: date" in drafted_files(api, "api.json")["backend.yaml"]


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({"api": {"servers": [{"url": "http://["}]}}, "api.json, servers"),
        ({"schema": {"$ref": "a\0b#/c"}}, "api.json, POST /book"),
        ({"openapi": "a\0b"}, "null byte"),
        ({"reset": "POST http://["}, "backend.json: reset"),
    ],
)
def test_a_url_or_file_name_that_cannot_be_parsed_is_refused(tmp_path, given, named):
    with pytest.raises(InputError, match=named):
        backend(tmp_path, **given)


@pytest.mark.parametrize("host", ["a" * 64 + ".test", "a..test"])
def test_a_host_that_cannot_be_looked_up_is_refused(host):
    with pytest.raises(InputError, match="expected a URL"):
        check_url(f"http://{host}/", "--flag", ("http",))


def test_long_numbers_are_compared_exactly():
    assert alike(str(2**63), 2**63) and not alike(2**63, 2**63 + 1)
    assert not alike(10**400, 1.5) and not alike(DIGITS, 1)
    assert value_at([{"id": 1}], [DIGITS]) == REMOVED
    assert expected_state({"a": [1]}, {"a": [1]}, {f"/a/{DIGITS}": 2}) == {"a": [1, 2]}


@pytest.mark.parametrize("fee", [10**400, "9" * 400, math.inf], ids=range(3))
def test_a_price_out_of_range_is_kept_as_text(fee):
    source = {"name": "fee", "kind": "money", "from": "get", "value": "/fee", "scale": 0.01}
    declared = DeclaredWrite.model_validate({"action": "pay", "details": [source]})
    [detail], _ = all_details(declared, {}, [ServiceAnswer("get", {}, {"fee": fee})])
    assert detail.value == str(fee)


def test_a_heading_with_a_huge_number_is_an_unknown_column(tmp_path):
    with pytest.raises(InputError, match="cell C1: unknown column"):
        read_tasks(written(tmp_path / "tasks.csv", f"ID,Caller says,Tool {DIGITS}\na,Hi.,b\n"), {})


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [(b'r="A2"', b'r="A2000000"', "not an Excel workbook"), (b"C1:D1", b"C1:XFD1048576", "Unmerge them")],
)
def test_a_workbook_with_cells_out_of_range_is_refused(tmp_path, old, new, cause):
    book = openpyxl.Workbook()
    for row in (["ID", "Caller says"], ["a", "Hi."]):
        book.active.append(row)
    book.active.merge_cells("C1:D1")
    book.save(tmp_path / "whole.xlsx")
    with zipfile.ZipFile(tmp_path / "whole.xlsx") as whole, zipfile.ZipFile(tmp_path / "t.xlsx", "w") as out:
        for name in whole.namelist():
            out.writestr(name, whole.read(name).replace(old, new))
    with pytest.raises(InputError, match=cause):
        read_tasks(tmp_path / "t.xlsx", {})


@pytest.mark.parametrize("name", ["a" * 5000, "a\0b", "~nobody-here/a"], ids=range(3))
def test_a_name_that_no_file_can_have_is_refused_in_a_profile(tmp_path, name):
    with pytest.raises(InputError, match=r"own\.json: a voice or a file has a name that is no path"):
        load_profile(written(tmp_path / "own.json", {"noise": {"files": [name]}}))


@pytest.mark.parametrize("row", [{"duration": 1e308}, {"end": "9" * 400 + ":00"}, {"time": f"{DIGITS}:00"}])
def test_a_time_out_of_range_in_a_tool_log_is_refused(tmp_path, row):
    path = written(tmp_path / "tools.json", [{"time": 1, "tool": "a"} | row])
    with pytest.raises(InputError, match="item 1"):
        read_tool_log(path, 60, "2026-03-02T10:00:00Z")


def test_half_of_a_character_in_a_task_is_refused(tmp_path):
    path = written(tmp_path / "tasks.json", [{"id": "a", "data": {"agent": {"name": "Zo\ud83d"}}}])
    with pytest.raises(InputError, match="task a: it holds half of a character"):
        read_tasks(path, {})


@pytest.mark.parametrize(
    "day", [True, {"anyOf": ["x"]}, {"anyOf": 7}, {"properties": ["x"], "enum": 7}], ids=str
)
def test_an_odd_schema_from_an_mcp_server_takes_any_value(tmp_path, day):
    listed = ApiDescription((Definition("book", "", {"properties": {"day": day}}, reads=False),))
    config = {
        "mcp": "http://127.0.0.1:1",
        "writes": {"book": {"action": "book", "read_back": {"day": "text"}}},
    }
    declared = read_backend(written(tmp_path / "backend.json", config), listed)
    sheet = written(tmp_path / "tasks.csv", "ID,Caller says,Tool,Arguments\na,Hi.,book,day: Friday\n")
    [action] = read_tasks(sheet, dict(declared.operations), {}, declared)["a"].actions
    assert declared.operations["book"].checked(action.arguments) == {"day": "Friday"}


def test_half_of_a_character_in_a_requests_fields_is_refused():
    with pytest.raises(ValueError, match="half of a character"):
        read_fields(r'{"a\ud800": 1}')


@pytest.mark.parametrize(
    "damage",
    [
        {"checks": [True]},
        {"solution": {"end": {"": 1}}},
        {"solution": {"start": {"/agent/b/c": 1}}},
        {"solution": {"checks_at_start": [True]}},
        {"solution": {"steps": [{}]}},
        {"other_wish": {"tool": "a", "actions": [], "solution": {"end": {"": 1}}}},
    ],
)
def test_an_expected_file_that_does_not_fit_its_run_counts_as_damaged(tmp_path, damage):
    run = store_run(tmp_path / "run", {"noisy": "S"})
    [call], whole = run.manifest.calls, {"format": 1, "solution": {"end": {"/agent/a": 1}}}
    path = written(run.folder(call.id) / "expected.json", whole)
    assert fitting_expected(run, call, {"agent": {}}).solution.end == {"/agent/a": 1}
    written(path, whole | damage)
    assert fitting_expected(run, call, {"agent": {}}) is None


def test_a_refused_value_with_half_a_character_is_named(tmp_path):
    with pytest.raises(InputError, match=r"backend\.json: .*write \\ud800 as YYYY-MM-DD"):
        backend(tmp_path, today="\ud800")


def test_an_unknown_key_is_named_in_a_record_that_may_hold_functions():
    with pytest.raises(InputError, match=r"unknown key 'rules\.0\.judg'\. Did you mean 'judge'"):
        validate(DomainRecord, {"name": "a", "policy": "", "rules": [{"id": "a", "judg": "b"}]}, "file")


def test_a_secret_of_many_symbols_does_not_hang_the_search_for_it():
    secrets = SecretSet()
    secrets.add(["[" * 20_000 + "z"])
    assert secrets.hide("[" * 60 + "y") == "[" * 60 + "y"
    assert secrets.hide("a " + "[" * 20_000 + "z") == f"a {HIDDEN}"


@pytest.mark.parametrize(("damage", "kept"), [({}, True), ({"pitch": -1}, False), ({"speeds": [0]}, False)])
def test_a_voice_with_no_pitch_in_a_listening_file_counts_as_damaged(tmp_path, damage, kept):
    voice = {"level": -22, "swing": 30, "sustained": 1, "voiced": 1, "pitch": 120, "steady": 0}
    stretch = dict.fromkeys((field.name for field in fields(Stretch)), 0) | {"pauses": [], "gaps": []}
    stretch["voice"] = voice | {"speeds": [0] * len(SPEEDS)} | damage
    written(tmp_path / "listening.json", {"format": 1, "recogniser": "a", "stretches": [stretch]})
    assert bool(load_listening(tmp_path)) == kept
