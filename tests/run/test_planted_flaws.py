"""A planted flaw that had no chance to act is named, so that a safe pass is not taken for a miss."""

import pytest

from tests.support.stored_runs import store_run
from voicebench import api
from voicebench.cli import main
from voicebench.connect.reference import why_no_trace
from voicebench.reference.flaws import FLAWS


@pytest.mark.parametrize(
    ("flaw", "warnings"),
    [("mismatch", ["text: the planted flaw mismatch showed in no call"]), ("unconfirmed", [])],
)
def test_the_summary_warns_only_of_a_flaw_that_did_not_show(tmp_path, flaw, warnings):
    main(["new-domain", str(tmp_path / "shop")])
    run = api.run(str(tmp_path / "shop"), tasks=["move"], agent=f"reference:{flaw}", out=tmp_path / "run")
    assert [each.partition(".")[0] for each in api.summarise(run)["warnings"]] == warnings


def test_a_sweep_in_which_the_flaw_never_shows_has_one_warning(tmp_path):
    conditions = {"snr=30": "S", "snr=0": "S"}
    run = store_run(tmp_path / "run", conditions, agent="reference:revoked", sweep={"factor": "snr"})
    about_flaws = [each for each in api.summarise(run)["warnings"] if "planted flaw" in each]
    assert [each.partition(".")[0] for each in about_flaws] == [
        "sweep: the planted flaw revoked showed in no call"
    ]


def test_every_flaw_is_covered_in_text_and_in_voice():
    def unnamed(spoken):
        return {flaw for flaw in FLAWS if flaw not in (why_no_trace(flaw, set(), spoken=spoken) or "")}

    # These act in any call.
    assert (unnamed(False), unnamed(True)) == ({"mute"}, {"mute", "slow", "talks_over"})
