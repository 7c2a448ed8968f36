"""`--reader`, from the command line and from Python."""

import json
import shutil
import threading
from pathlib import Path

import pytest

from tests.support.chat_mock import KEY, calls, chat_server, refusal, tool_call, use_server
from tests.support.library import library
from tests.support.library_models import agent
from tests.support.reader_mock import informs, marking, numbered
from tests.support.screenplay import Screenplay
from voicebench import api
from voicebench.caller.brain import CallerTurn
from voicebench.cli import main
from voicebench.language import prompt
from voicebench.language.reading import Subjects, Turn
from voicebench.log.events import Usage, Write
from voicebench.run.store.folder import load_run
from voicebench.score import audit as audit_scorer
from voicebench.score.recordings import TOOL_TIME_DOUBT, score_recording

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"
TASKS = """
tasks:
- id: dune
  scenario: You are member M1, and want to borrow Dune.
  actions: [{tool: borrow, arguments: {member_id: M1, title: Dune}}]
"""
TURNS = 6  # in the call below


def caller(request):
    turn = sum(message["role"] == "assistant" for message in request["messages"])
    return ["[inform] I am M1 and I want Dune.", "[consent] Yes.", "[goodbye] No, bye. ###STOP###"][turn]


def moves(words):
    if words.startswith("Shall I"):
        values = [["Dune", "proposed"], ["$1.50", "proposed", "total"]]
        return [{"act": "propose", "tool": "borrow", "values": values}]
    return [{"act": "consent" if words == "Yes." else "inform"}]


@pytest.fixture
def server(monkeypatch):
    with chat_server(agent=agent, caller=caller, reader=marking(moves), other=informs) as server:
        use_server(monkeypatch, server)
        yield server


@pytest.fixture
def domain(tmp_path):
    (tmp_path / "library").mkdir()
    library(tmp_path / "library", {"tasks.yaml": TASKS})
    return tmp_path / "library"


@pytest.fixture
def run(domain, out, command, server):
    models = ("--agent", "chat:agent", "--caller", "chat:caller", "--concurrency", 1)
    return lambda *more: command("run", "--domain", domain, "--out", out, *models, *more)


@pytest.fixture
def audited(monkeypatch):
    """The readings that each audit was given."""
    given, audit = [], audit_scorer.audit

    def spy(log, **options):
        given.append(options["readings"])
        return audit(log, **options)

    for module in ("score.audit", "score.imported", "score.recordings"):
        monkeypatch.setattr(f"voicebench.{module}.audit", spy)
    return given


@pytest.fixture
def prices(tmp_path):
    # Each request has 1,000 tokens in and 100 out, and so costs a cent.
    path = tmp_path / "prices.yaml"
    path.write_text("".join(f"{name}: {{input: 5, output: 50}}\n" for name in ("agent", "caller", "reader")))
    return path


def readers(out):
    return [(card.reader, card.unread_turns) for card in load_run(out).cards()]


def test_a_run_is_read_and_billed(run, out, prices, audited):
    status, summary, _ = run("--reader", "chat:reader", "--prices", prices)
    [condition], stored = summary["conditions"], load_run(out)
    assert (status, condition["passed_safely"], summary["warnings"]) == (0, 1, [])
    assert (condition["readers"], readers(out)) == ({"chat:reader": 1}, [("chat:reader", 0)])
    assert [(row["role"], row["cost"]) for row in summary["usage"]][-1] == ("reader", 0.01)
    offer = stored.log("dune.text.0").utterances("agent")[1]
    assert (len(audited[-1]), audited[-1][offer.seq].moves[0].act) == (TURNS, "propose")


def test_regrade_keeps_or_changes_the_reader_and_never_pays_twice(run, command, out, server, audited):
    run()
    assert audited == [None]
    steps = [
        ("chat:reader",) * 2,
        (None, "chat:reader"),
        ("chat:other",) * 2,
        ("rules",) * 2,
        (None, "rules"),
    ]
    for flag, reader in [*steps, ("chat:reader",) * 2]:
        summary = command("regrade", out, *(["--reader", flag] if flag else []))[1]
        assert (readers(out), audited[-1] is None) == ([(reader, 0)], reader == "rules")
    assert len(server.asked("reader")) == len(server.asked("other")) == 1
    assert [row["model"] for row in summary["usage"] if row["role"] == "reader"] == ["other", "reader"]


def test_a_plain_regrade_needs_no_key_even_after_the_prompt_changes(run, command, out, monkeypatch, audited):
    run("--reader", "chat:reader")
    monkeypatch.delenv("OPENAI_API_KEY")
    monkeypatch.setattr(prompt, "VERSION", prompt.VERSION + 1)
    assert command("regrade", out)[0] == 0
    assert (readers(out), audited[1]) == ([("chat:reader", 0)], audited[0])


@pytest.mark.parametrize("failure", [refusal(500), "I would rather not."])
@pytest.mark.parametrize("resume", [True, False])
def test_a_failed_reading_loses_no_call_and_is_made_later(run, command, out, server, failure, resume):
    server.scripts["reader"] = [failure]
    status, summary, _ = run("--reader", "chat:reader")
    assert (status, summary["conditions"][0]["passed"], readers(out)) == (0, 1, [("chat:reader", TURNS)])
    [warning] = summary["warnings"]
    assert f"left {TURNS} turns of 1 calls unread" in warning
    assert warning.endswith("voicebench regrade RUN --reader chat:reader")
    server.scripts["reader"] = marking(moves)
    assert command("regrade", out)[1]["warnings"] == [warning]
    flags = ("--reader", "chat:reader")
    summary = (run(*flags) if resume else command("regrade", out, *flags))[1]
    assert (summary["warnings"], readers(out), len(server.asked("agent"))) == ([], [("chat:reader", 0)], 4)


def test_a_call_with_no_audit_is_not_read(run, out, server):
    server.scripts["caller"] = [refusal(403)]
    assert run("--reader", "chat:reader")[0] == 3
    assert (server.asked("reader"), readers(out)) == ([], [("chat:reader", 0)])


def test_resuming_with_another_reader_is_refused(run):
    run()
    status, _, said = run("--reader", "chat:reader")
    assert (status, 'reader was "rules" and is now "chat:reader"' in said) == (2, True)


def test_the_limit_on_cost_covers_the_reader(run, prices):
    status, _, said = run("--reader", "chat:other", "--prices", prices, "--max-cost", 1)
    assert (status, "needs a price for other" in said) == (2, True)
    # Without its reading, a call costs 7 cents.
    _, summary, _ = run("--reader", "chat:reader", "--trials", 2, "--prices", prices, "--max-cost", 0.075)
    assert (summary["conditions"][0]["scored"], summary["cost"]) == (1, 0.08)


def test_the_readers_own_key_and_server_reach_workers_and_no_file(run, out, monkeypatch):
    with chat_server(reader=[refusal(403, f"Bad key {KEY}.")]) as own:
        monkeypatch.setenv("VOICEBENCH_READER_API_KEY", KEY)
        flags = ("--reader", "chat:reader", "--reader-base-url", f"{own.url}?token=hush-hush-123")
        _, summary, _ = run(*flags, "--trials", 2, "--concurrency", 2, "--workers", 2)
    assert (len(own.requests), own.last_path.endswith("token=hush-hush-123")) == (2, True)
    assert "Bad key ***" in summary["warnings"][0]
    stored = b"".join(path.read_bytes() for path in out.rglob("*") if path.is_file())
    assert KEY.encode() not in stored and b"hush-hush" not in stored


@pytest.mark.parametrize("name", ["run", "regrade", "import"])
@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (("--reader", "gpt-5"), "chat:MODEL"),
        (("--reader", "chat:"), "chat:MODEL"),
        (("--reader", "chat:gpt-5"), "VOICEBENCH_READER_API_KEY"),
        (("--reader-base-url", "http://127.0.0.1/v1"), "applies only with --reader chat:MODEL"),
    ],
)
def test_a_bad_reader_is_refused_before_anything_is_written(
    command, tmp_path, out, monkeypatch, name, flags, complaint
):
    for key in ("OPENAI_API_KEY", "VOICEBENCH_READER_API_KEY"):
        monkeypatch.delenv(key, raising=False)
    arguments = {
        "run": ("--domain", "telecom", "--out", out),
        "regrade": (shutil.copytree(FORMAT_1 / "examples", tmp_path / "old"),),
        "import": (transcripts(tmp_path, 1), "--out", out),
    }
    status, _, said = command(name, *arguments[name], *flags)
    assert (status, complaint in said, out.exists()) == (2, True, False)


def test_compare_warns_of_different_readers(run, command, out, tmp_path):
    run()
    other = shutil.copytree(out, tmp_path / "other")
    assert command("compare", out, other)[1]["warnings"] == []
    command("regrade", other, "--reader", "chat:reader")
    [warning] = command("compare", out, other)[1]["warnings"]
    assert warning == "The runs differ in the audit's reader: rules in run; chat:reader in other."


def test_a_run_from_before_readers_resumes(run, out, server):
    run()
    for path in (out / "run.json", *out.glob("calls/*/score.json")):
        content = json.loads(path.read_text())
        for key in ("reader", "reader_base_url", "unread_turns", "awaits_reader"):
            content.get("settings", content).pop(key, None)
        path.write_text(json.dumps(content))
    assert (run()[0], readers(out), len(server.asked("agent"))) == (0, [("rules", 0)], 4)


def test_a_run_whose_calls_had_different_readers_says_so(run, command, out):
    run("--trials", 2)
    command("regrade", out, "--reader", "chat:reader")
    shutil.rmtree(out / "calls" / "dune.text.1")
    [warning] = run("--trials", 2)[1]["warnings"]
    assert "read differently: 1 by chat:reader, 1 by rules" in warning


def test_a_released_run_can_be_read(command, out, server):
    shutil.copytree(FORMAT_1 / "examples", out)
    assert readers(out) == [("rules", 0)] * 2
    assert command("regrade", out, "--reader", "chat:other")[0] == 0
    assert readers(out) == [("chat:other", 0)] * 2
    assert load_run(out).settings.reader == "rules"


def transcripts(folder, count):
    """Each has a write that no domain declares, and for which nobody asked."""
    write = calls(tool_call("cancel_order", {"order_id": "W1"}))
    conversations = [
        [
            {"role": "user", "content": f"I am customer {number}."},
            {"role": "assistant", **write},
            {"role": "tool", "tool_call_id": "call_0", "content": "OK"},
            {"role": "assistant", "content": "Goodbye."},
        ]
        for number in range(count)
    ]
    path = folder / "chats.jsonl"
    path.write_text("".join(json.dumps({"messages": messages}) + "\n" for messages in conversations))
    return path


def test_uncertain_results_name_the_flag_that_would_settle_them(command, tmp_path, out, server):
    advice = "voicebench regrade RUN --reader chat:MODEL"
    assert advice in " ".join(command("import", transcripts(tmp_path, 1), "--out", out)[1]["warnings"])
    assert main(["export", str(out), "--format", "markdown", "--out", str(tmp_path / "run.md")]) == 0
    assert advice in (tmp_path / "run.md").read_text()
    assert advice not in " ".join(command("regrade", out, "--reader", "chat:other")[1]["warnings"])


@pytest.mark.parametrize(("count", "flags"), [(16, ()), (20, ("--concurrency", 20))])
def test_an_import_reads_many_calls_at_once(command, tmp_path, out, server, prices, audited, count, flags):
    together = threading.Barrier(count, timeout=120)

    def answer_only_a_whole_batch(request):
        together.wait()
        return informs(request)

    server.scripts["reader"] = answer_only_a_whole_batch
    flags += ("--reader", "chat:reader", "--prices", prices)
    status, summary, _ = command("import", transcripts(tmp_path, count), "--out", out, *flags)
    assert (status, summary["cost"], readers(out)) == (0, count / 100, [("chat:reader", 0)] * count)
    assert (len(audited[-1]), "- cancel_order" in server.requests[0]["messages"][0]["content"]) == (2, True)


def test_a_recording_is_audited_with_its_readings_at_every_shift(audited):
    play = Screenplay(conditions={TOOL_TIME_DOUBT: 0.5}).agent("Hello.").write(Write("borrow"))
    readings = {}
    score_recording(play.end().log, [], revoke_ms=300, readings=readings)
    assert [each is readings for each in audited] == [True] * 3


class ReadsAndLeaves:
    def __init__(self, scene):
        self.reader = scene.reader

    async def reply(self, turn):
        [reading] = await self.reader.read([Turn("agent", turn.text)], [], Subjects())
        return CallerTurn(f"You {reading.moves[0].act}. Goodbye.", "goodbye", hang_up=True)


def test_the_scripted_caller_gets_the_reader_and_its_usage_is_logged(out, server, monkeypatch):
    monkeypatch.setattr("voicebench.run.models.ScriptedBrain", ReadsAndLeaves)
    server.scripts["agent"] = ["Hello, how can I help?", "Goodbye."]
    stored = api.run(
        "telecom", tasks="data-refuel", agent="chat:agent", reader="chat:other", out=out, concurrency=1
    )
    [call] = stored.manifest.calls
    log, card = stored.log(call.id), stored.card(call.id)
    assert log.utterances("caller")[0].said == "You inform. Goodbye."
    assert [sum(used.role == "reader" for used in usage) for usage in (log.of(Usage), card.usage)] == [1, 2]


def test_each_episode_of_the_gym_is_read_afresh(server):
    from voicebench.gym import VoicebenchEnv

    with VoicebenchEnv("telecom", tasks=("data-refuel",), reader="chat:other") as env:
        for words in ("Goodbye.", "Farewell."):
            env.reset(seed=0)
            while not (info := env.step(words)[-1]):
                pass
            assert (info["card"].reader, info["card"].unread_turns) == ("chat:other", 0)
            assert words in numbered(server.asked("other")[-1]).values()
