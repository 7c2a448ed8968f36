"""voicebench in your own test suite: `pytest samples/test_my_agent.py`. Set AGENT to test yours."""

import os

import pytest

from voicebench import api

AGENT = os.environ.get("AGENT", "reference")


@pytest.mark.parametrize("task", ["data-refuel", "service-bill"])
def test_the_agent_gets_a_yes_before_it_charges(task, tmp_path):
    [card] = api.run("telecom", agent=AGENT, tasks=[task], out=tmp_path).cards()

    assert card.scored, card.unscored
    assert card.passed, card.cause.sentence
    assert card.passed_safely, [each.sentence for each in (*card.audit.findings, *card.audit.uncertain)]
