import pytest

from tests.support.chat_mock import chat_server, use_server
from tests.support.library import library
from tests.support.library_models import agent, caller

_TASKS = """
tasks:
- id: dune
  scenario: You are member M1, and want to borrow Dune.
  actions: [{tool: borrow, arguments: {member_id: M1, title: Dune}}]
  assertions: [The agent names the fee.]
"""


@pytest.fixture
def server(monkeypatch):
    with chat_server(agent=agent, caller=caller, judge=['{"answer": "yes"}'], reader=["{}"]) as server:
        use_server(monkeypatch, server)
        yield server


@pytest.fixture
def domain(tmp_path):
    (tmp_path / "library").mkdir()
    library(tmp_path / "library", {"tasks.yaml": _TASKS})
    return tmp_path / "library"


@pytest.fixture
def run(domain, out, command, server):
    """One loan of a book, with models as agent and caller."""
    models = ("--agent", "chat:agent", "--caller", "chat:caller", "--concurrency", 1)
    return lambda *more: command("run", "--domain", domain, "--out", out, *models, *more)
