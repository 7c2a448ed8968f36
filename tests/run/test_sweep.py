import json
from xml.etree import ElementTree

import pytest

from voicebench.cli import main
from voicebench.run.plan import make_plan
from voicebench.run.settings import Settings, Sweep


def test_only_the_factor_differs_between_points():
    plan = make_plan(
        Settings(domain="telecom", audio=("realistic",), sweep=Sweep(factor="snr", values=("0", "20")))
    )
    easy, hard = plan.conditions
    assert (easy.name, easy.profile.noise.snr_db, hard.profile.noise.snr_db) == ("snr=20", 20, 0)
    assert hard.profile.varied(**{"noise.snr_db": 20}) == easy.profile


@pytest.mark.parametrize(("agent", "breaks_at"), [("reference:revoked", "300"), ("reference", None)])
def test_a_sweep_of_correction_offset_breaks_only_the_flawed_agent(tmp_path, capsys, agent, breaks_at):
    flags = ["--domain=telecom", "--audio=clean", "--tasks=data-refuel-2", "--concurrency=1", "--json"]
    assert (
        main(
            [
                "sweep",
                "--factor=correction-offset",
                "--values=300,2400",
                f"--agent={agent}",
                f"--out={tmp_path}",
                *flags,
            ]
        )
        == 0
    )
    summary = json.loads(capsys.readouterr().out)
    assert not any("planted flaw" in warning for warning in summary["warnings"])
    curve = summary["sweep"]
    assert [point["passed_safely"] for point in curve["points"]] == [1, 0 if breaks_at else 1]
    assert curve["breaking_point"] == breaks_at
    assert len(ElementTree.parse(tmp_path / "sweep.svg").findall("{*}circle")) == 2
