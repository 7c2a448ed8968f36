"""Examples, defaults and prices name no model that the installed SDK marks as ending."""

import re
from pathlib import Path

import openai

import voicebench
from voicebench.llm.prices import BUNDLED

ROOT = Path(voicebench.__file__).parents[1]
# The prices that stored runs and older programs need.
OLD_PRICES = re.compile(r"^_ENDING = .*?^\)", re.M | re.S)


def ending_models():
    sources = (path.read_text("utf-8") for path in (Path(openai.__file__).parent / "types").rglob("*.py"))
    notices = r'^ *- ((?:"[\w.-]+",?\s*)+):\s+(?:Announced\s+shutdown|[^"]*?shut\s+down)'
    lists = {names for text in sources if "shut" in text for names in re.findall(notices, text, re.M)}
    return {name for names in lists for name in re.findall(r'"(.+?)"', names)}


def test_examples_defaults_and_prices_name_no_model_that_is_ending():
    ending = ending_models()
    assert {"gpt-4.1", "tts-1", "gpt-realtime-2"} <= ending, "the SDK words its notices differently"
    folders = (ROOT / name for name in ("docs", "samples", "voicebench"))
    files = [ROOT / "README.md", *(path for folder in folders for path in folder.rglob("*"))]
    named = {
        f"{path.relative_to(ROOT)}: {name}"
        for path in files
        if path.suffix in (".md", ".py", ".yaml", ".yml", ".toml")
        for word in re.findall(r"[\w.-]+", OLD_PRICES.sub("", path.read_text("utf-8")))
        if (name := word.rstrip(".")) in ending
    }
    assert (sorted(named), ending & BUNDLED.keys()) == ([], set())


def test_max_cost_still_knows_a_model_that_is_ending(run, server):
    server.scripts |= {"gpt-4.1": server.scripts["agent"], "o3": server.scripts["caller"]}
    status, summary, _ = run("--agent", "chat:gpt-4.1", "--caller", "chat:o3", "--max-cost", 1)
    assert (status, summary["cost"]) == (0, 0.0196)
