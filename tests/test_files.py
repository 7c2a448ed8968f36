import codecs
import gzip
import json
import subprocess
import sys
import unicodedata

import numpy as np
import pytest
import soundfile
import yaml
from hypothesis import given
from hypothesis import strategies as st

from tests.support.library import library
from voicebench.audio.frames import SPEECH_LEVEL_DBFS
from voicebench.audio.line import PhoneLine
from voicebench.audio.profiles import load_profile
from voicebench.errors import InputError
from voicebench.files import MAX_FILE_BYTES, read_data, read_json_lines, read_text, write_atomically
from voicebench.log.time import FRAME, RATE
from voicebench.parsing import parse_json, parse_toml, parse_yaml
from voicebench.tau.conversations import read_conversations

DATA = {
    "name": "Zoë Núñez pays £5 – no more",
    "zip": "02134",
    "born": "1990-04-05",
    "state": "no",
    "fee": 1.5,
}
TEXTS = {
    "data.json": json.dumps(DATA, indent=1, ensure_ascii=False),
    "data.yaml": "".join(f"{key}: {value}\n" for key, value in DATA.items()),
    "data.toml": "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in DATA.items()),
}
FORMS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "Windows line ends": lambda text: text.replace("\n", "\r\n").encode(),
    "old Mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, big end first": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "accents apart": lambda text: unicodedata.normalize("NFD", text).encode(),
    "empty lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
}
LAUGHS = "a0: &a0 [x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{level + 1}: &a{level + 1} [{f'*a{level}, ' * 8}]\n" for level in range(12)
)
REFUSED = {
    "twice.json": ('{"a": [{"b": 1, "b": 2}]}', "the key 'b' appears twice in a.0"),
    "twice.yaml": ("a:\n  b: 1\n  c: {b: 1}\n  'b': 2", "line 4: the key 'b' appears twice, first on line 2"),
    "twice.toml": ("a = 1\na = 2\n", "line 2"),
    "laughs.yaml": (LAUGHS, "line 7: aliases expand to over 1,000,000 values"),
    "loop.yaml": ("a: &a [*a]", "line 1: *a refers to a value that holds it"),
    "deep.yaml": ("[" * 200_000, "nest"),  # in libyaml's words or ours, by its version
    "deep-block.yaml": ("- " * 200_000, "line 1: nested too deeply"),
    "deep.json": ("[" * 200_000, "nested too deeply"),
    "fairly-deep.json": ("[" * 101 + "]" * 101, "nested too deeply"),
    "deep.toml": ("a = " + "[" * 200_000, "nested too deeply"),
    "tag.yaml": ("a: 1\nb: !!binary aGk=", "line 2: a YAML tag"),
    "tabs.yaml": ("a:\n\tb: 1", "Indent with spaces"),
    "fence.yaml": ("```yaml\na: 1\n```", "Remove the Markdown fence"),
    "comma.json": ('{"a": 1,\n}', "no comma after the last item"),
    "comment.json": ('// mine\n{"a": 1}', "JSON has no comments"),
    "space.toml": ("a =\xa01\n", "no-break space"),
}


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("form", FORMS)
def test_each_way_of_saving_gives_the_same_data(tmp_path, name, form):
    (tmp_path / name).write_bytes(FORMS[form](TEXTS[name]))
    assert read_data(tmp_path / name) == DATA


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("word", ["é", "café", "£5", "€", "it\u2019s", "“yes”"])
@pytest.mark.parametrize("before", ["", "name: ", "a: plain\n" * 30_000], ids=["alone", "short", "late"])
def test_one_sign_is_read_right_and_only_a_legacy_file_gets_a_note(tmp_path, capsys, encoding, word, before):
    (path := tmp_path / "policy.md").write_bytes(f"{before}{word}\n".encode(encoding))
    assert read_text(path) == read_text(path) == f"{before}{word}\n"
    out, err = capsys.readouterr()
    assert not out
    assert err.count(f"{path} is not Unicode and was read as Windows-1252") == (encoding == "cp1252")


@given(st.text(st.characters(exclude_categories=["C"])))
def test_utf_8_is_never_taken_for_another_encoding(tmp_path_factory, text):
    (path := tmp_path_factory.getbasetemp() / "any.md").write_bytes(f"- {text}".encode())
    assert read_text(path) == unicodedata.normalize("NFC", f"- {text}")


@pytest.mark.parametrize("raw", [bytes(range(256)), "name: Ťažký\n".encode("cp1250")])
def test_bytes_that_fit_no_encoding_are_refused(tmp_path, raw):
    (path := tmp_path / "policy.md").write_bytes(raw)
    with pytest.raises(InputError, match=r"policy\.md: not text in UTF-8"):
        read_text(path)


def test_workers_do_not_repeat_the_note_on_an_encoding(tmp_path):
    def voicebench(*arguments):
        command = [sys.executable, "-m", "voicebench", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)

    voicebench("new-domain", "shop")
    with (tmp_path / "shop" / "policy.md").open("ab") as policy:
        policy.write("\nThe manager is Małgorzata.\n".encode("cp1250"))
    done = voicebench("run", "--domain", "./shop", "--audio", "text", "--workers", "2", "--json")
    assert done.stderr.count("policy.md is not Unicode") == 1 and "Save it as UTF-8" in done.stderr
    assert json.loads(done.stdout)


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_file_the_place_and_the_cause(tmp_path, name):
    text, message = REFUSED[name]
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError) as refusal:
        read_data(tmp_path / name)
    assert str(refusal.value).startswith(f"{tmp_path / name}: ") and message in str(refusal.value)


def test_aliases_merges_and_a_hundred_levels_are_read():
    assert parse_yaml("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}")["b"] == {"x": 1, "y": 3}
    assert parse_yaml("[" * 100 + "]" * 100) == parse_json("[" * 100 + "]" * 100)


def test_json_lines_name_the_line(tmp_path):
    (path := tmp_path / "cases.jsonl").write_text('{"a": 1}\n\n{"a": 1, "a": 2}')
    with pytest.raises(InputError, match="line 3: the key 'a' appears twice"):
        list(read_json_lines(path))


def test_a_huge_file_is_refused_packed_or_not(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    (tmp_path / "bomb.yaml.gz").write_bytes(gzip.compress(b" " * 2**20) * 33)
    for name, limit in (("huge.json", 512), ("bomb.yaml.gz", 32)):
        with pytest.raises(InputError, match=f"larger than the limit of {limit} MiB"):
            read_data(tmp_path / name)


def test_state_that_would_not_equal_itself_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"members\.M1\.fee is nan"):
        library(tmp_path, {"data.json": '{"members": {"M1": {"fee": NaN}}}'})


def test_a_date_that_could_be_either_of_two_is_refused(tmp_path):
    def tasks(day):
        goal = {"facts": {"born": day}, "requests": [{"say": "Hello."}]}
        return {"tasks.yaml": json.dumps({"tasks": [{"id": "a", "goal": goal}]})}

    for day in ("1990-04-05", "04/04/1990", "25.04.1990", "1/13/1990"):
        assert library(tmp_path, tasks(day)).tasks["a"].goal.facts["born"].value == day
    for day in ("05/04/1990", "1.12.2026"):
        with pytest.raises(InputError, match=f"goal.facts.born.value: {day} could be either"):
            library(tmp_path, tasks(day))


def test_an_imported_id_that_went_through_a_data_frame_is_the_same_id(tmp_path):
    turns = [{"role": "user", "content": "Hi."}]
    (path := tmp_path / "results.json").write_text(json.dumps([{"task_id": 12.0, "traj": turns}]))
    assert [call.task_id for call in read_conversations(path)] == ["12"]


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    (tmp_path / "taken").mkdir()
    (tmp_path / "taken" / "mine").write_text("mine")
    with pytest.raises(IsADirectoryError):
        write_atomically(tmp_path / "taken", "new")
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]
    assert read_text(tmp_path / "taken" / "mine") == "mine"


PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text("ab: #-'\n"),
    lambda inner: st.lists(inner) | st.dictionaries(st.text("abc", min_size=1), inner),
    max_leaves=12,
)


@given(PLAIN)
def test_plain_data_comes_back_from_json_and_yaml(data):
    assert parse_json(json.dumps(data)) == parse_yaml(yaml.safe_dump(data)) == data


@given(
    st.lists(
        st.sampled_from([*"[]{}:,-?&*!|>'\"=#\n\t a1", ": ", "- ", "&a ", "*a", "<<: ", "!!int ", "!!map "])
    )
)
def test_a_parser_raises_nothing_but_value_errors(pieces):
    for parse in (parse_json, parse_yaml, parse_toml):
        try:
            parse("".join(pieces))
        except ValueError as refusal:
            assert str(refusal)


@pytest.mark.parametrize("channels", [1, 2, 6])
@pytest.mark.parametrize("rate", [8000, 11025, 44100, 96000])
@pytest.mark.parametrize(
    "form", ["wav PCM_U8", "wav PCM_16", "wav PCM_24", "wav FLOAT", "wav ULAW", "flac PCM_24"]
)
def test_noise_in_any_common_form_reaches_the_line_at_its_pitch_and_level(tmp_path, channels, rate, form):
    ending, subtype = form.split()
    hum = 0.3 * np.sin(2 * np.pi * 500 * np.arange(rate // 2) / rate)
    soundfile.write(tmp_path / f"hum.{ending}", np.tile(hum[:, None], channels), rate, subtype)
    (tmp_path / "room.toml").write_text(f'[noise]\nfiles = "hum.{ending}"\nsnr_db = 10\ndrift_db = 0')
    line = PhoneLine(load_profile(tmp_path / "room.toml"), 0)
    heard = np.concatenate([line.carry(np.zeros(FRAME, np.float32)) for _ in range(50)])[-RATE // 4 :]
    assert np.abs(np.fft.rfft(heard)).argmax() * 4 == 500
    assert 10 * np.log10(np.mean(heard**2)) == pytest.approx(SPEECH_LEVEL_DBFS - 10, abs=1)
