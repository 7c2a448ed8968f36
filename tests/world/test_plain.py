"""What a tool returns or stores must be JSON, and the same in every process."""

import math
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

from voicebench.world import tool
from voicebench.world.domain import Domain
from voicebench.world.task import Task
from voicebench.world.world import DomainCrash, World

CYCLE = {}
CYCLE["itself"] = [CYCLE, CYCLE]


@dataclass
class Receipt:
    body: object


def run(value, *, stores=False):
    @tool(writes=True)
    def act(db):
        return db.put("kept", value=value) if stores else value

    domain = Domain("shop", Path(__file__).parent, "", {"agent": {}}, {"act": act}, {})
    return World(domain, Task(id="t")).run("agent", "act", {})


@pytest.mark.parametrize(
    ("value", "named"),
    [
        ({"receipt": b"%PDF\xe2"}, "bytes at /receipt"),
        ([1, math.nan], "nan at /1"),
        (Receipt(math.inf), "inf at /body"),
        ({"tags": {"a", "b"}}, "a set at /tags"),
        (CYCLE, "holds itself"),
        (object(), "an object of the class object"),
        ((each for each in [b"\xe2"]), "cannot be converted"),
    ],
)
def test_a_result_that_is_not_json_is_the_domains_fault(value, named):
    with pytest.raises(DomainCrash, match=f"the tool act must return text or JSON, but returned .*{named}"):
        run(value)


def test_dates_decimals_and_dataclasses_are_converted():
    result = run(Receipt({date(2026, 3, 9): (Decimal("1.50"), None)}))
    assert result.text == '{"body": {"2026-03-09": ["1.50", null]}}'


@pytest.mark.parametrize("value", [b"\xe2", math.nan, CYCLE, object()])
def test_state_that_is_not_json_is_the_domains_fault(value):
    with pytest.raises(DomainCrash, match="the state must be JSON"):
        run(value, stores=True)


def test_a_stored_set_is_sorted():
    [change] = run({"tags": set("voicebench")}, stores=True).changes
    assert change.after == {"tags": list("bcehinov")}
