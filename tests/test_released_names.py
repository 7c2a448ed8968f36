"""Every name that the docs and samples of a release import or offer still works. Lines are only added."""

import importlib

import pytest

from voicebench import api, kit
from voicebench.cli import main

FORMAT_1 = {
    "voicebench.api": "run load_run summarise add_scorer Run Card CallLog events InputError VoicebenchError",
    "voicebench.audio.codecs": "resample",
    "voicebench.audio.frames": "from_pcm16 to_pcm16",
    "voicebench.caller.scripted": "Skill Report Clause",
    "voicebench.cli": "main",
    "voicebench.gym": "",
    "voicebench.log.time": "RATE",
    "voicebench.speech.hearing": "digits_in numbers_in",
    "voicebench.speech.recognition": "recognise",
    "voicebench.speech.tts": "synthesise",
    "voicebench.speech.vad": "VoiceDetector",
    "voicebench.speech.voices": "AGENT_VOICE",
    "voicebench.world": "Confirm Detail Hooks Refusal Store Table ToolError helper tool",
    **{f"domains.{name}.build": "" for name in ("airline", "banking_knowledge", "retail", "telecom")},
}

SKILL = """
from voicebench.caller.scripted import Report, Skill

class Mine(Skill):
    async def solved(self, request):
        assert callable(self.scene.use_tool) and Report(("Done.",)).sentences
        print("asked the skill")

SKILL = Mine
"""


@pytest.mark.parametrize(("module", "names"), FORMAT_1.items())
def test_it_imports(module, names):
    imported = importlib.import_module(module)
    assert [name for name in names.split() if not hasattr(imported, name)] == []
    # Where the kit has the name too, the old place gives the very same thing.
    assert all(getattr(imported, name) is getattr(kit, name) for name in set(names.split()) & {*kit.__all__})


def test_a_domains_skill_still_has_its_scene(tmp_path, out, capsys):
    assert main(["new-domain", str(tmp_path / "mine")]) == 0
    (tmp_path / "mine" / "caller.py").write_text(SKILL)
    assert all(card.passed for card in api.run(tmp_path / "mine", out=out, workers=1).cards())
    assert "asked the skill" in capsys.readouterr().out


def test_the_api_still_takes_settings_in_their_groups(out):
    run = api.run("telecom", tasks="data-saver", limits={"text_steps": 99}, silence_limit=9, out=out)
    assert (run.settings.limits.text_steps, run.settings.limits.silence_seconds) == (99, 9)
