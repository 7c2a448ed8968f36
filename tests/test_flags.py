import argparse
import re
from pathlib import Path
from typing import Annotated

import pytest
from pydantic import BaseModel, Field

from voicebench import api
from voicebench.cli.options import SETTINGS, add_flags
from voicebench.flags import Flag, from_keywords, settings_of
from voicebench.run.settings import RunOptions, Settings


def test_one_declaration_gives_the_flag_the_help_the_keyword_and_the_default():
    class Inner(BaseModel):
        ms: Annotated[int, Field(le=9), Flag("time", "MS", "how long", "ring_ms")] = 4

    class Outer(BaseModel):
        inner: Inner = Inner()

    [setting] = settings_of(Outer).values()
    assert (setting.option, setting.help) == ("--ring-ms", "how long (default: 4)")
    assert [from_keywords(Outer, given).inner.ms for given in ({}, {"ring_ms": "7"})] == [4, 7]
    with pytest.raises(api.InputError, match=r"--ring-ms: .* 9"):
        setting.parse("10")


def test_flags_and_keywords_give_the_same_settings():
    parser = argparse.ArgumentParser()
    add_flags(parser)
    words = "--domain d --audio text,a.toml --tasks 0,1 --stress --silence-limit 5 --agent-keys 12 --out x"
    flags = vars(parser.parse_args([*words.split(), "--agent-header", "A: 1,2", "--agent-header", "B: 3"]))
    keywords = {
        "domain": Path("d"),
        "audio": ["text", Path("a.toml")],
        "tasks": range(2),
        "stress": ["all"],
        "silence_limit": 5,
        "agent_keys": "12",
        "agent_headers": ["A: 1,2", "B: 3"],
        "out": Path("x"),
        "limit": None,
    }
    settings = from_keywords(Settings, flags)
    assert settings == from_keywords(Settings, keywords)
    assert (settings.limits.silence_seconds, settings.agent_options.headers) == (5, ("A: 1,2", "B: 3"))
    assert from_keywords(RunOptions, flags) == from_keywords(RunOptions, keywords) == RunOptions(out="x")


def test_a_refused_value_is_not_shown(command):
    status, _, errors = command("run", "--domain", "telecom", "--agent-keys", "PIN9911")
    assert status == 2 and "--agent-keys" in errors and "9911" not in errors


def test_the_docs_name_every_flag():
    pages = (Path(__file__).parents[1] / "docs").rglob("*.md")
    named = {flag for page in pages for flag in re.findall(r"--[a-z-]+", page.read_text("utf-8"))}
    assert {setting.option for setting in SETTINGS.values()} <= named
