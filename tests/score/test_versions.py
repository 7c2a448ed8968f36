"""Runs are compared by their scorers' versions, so a scorer's results may change only with its version."""

import pytest

from tests.support.score_digests import TABLE, complaint, digest, record, results
from voicebench.files import read_data
from voicebench.score import card
from voicebench.score.card import VERSIONS


@pytest.fixture(scope="module")
def found():
    return results()


@pytest.mark.parametrize("scorer", VERSIONS)
def test_a_scorers_results_are_those_of_its_version(found, scorer):
    if problem := complaint(read_data(TABLE), scorer, VERSIONS[scorer], found[scorer]):
        pytest.fail(problem)


@pytest.mark.parametrize("scorer", VERSIONS)
def test_the_corpus_gives_every_scorer_varied_results(found, scorer):
    assert len({digest(result) for result in found[scorer] if result}) >= 5


def test_a_changed_scorer_is_caught_and_recorded_only_under_a_new_version(found, tmp_path, monkeypatch):
    path = tmp_path / "digests.json"
    assert record(path, VERSIONS, found) == []
    before = read_data(path)
    monkeypatch.setattr(card.knowledge_scorer, "returned_documents", lambda *_: [])
    changed = results()
    [refusal] = record(path, VERSIONS, changed)
    assert (refusal.startswith("The results of knowledge changed"), read_data(path)) == (True, before)
    raised = VERSIONS | {"knowledge": VERSIONS["knowledge"] + 1}
    assert "has no digest yet" in complaint(before, "knowledge", raised["knowledge"], changed["knowledge"])
    assert record(path, raised, changed) == []
    assert before["knowledge"].items() < read_data(path)["knowledge"].items()
