import json

import pytest

from voicebench import cli
from voicebench.reference.playbooks.telecom import screens


def run(tmp_path, capsys, *arguments):
    cli.main(
        [
            "run",
            "--domain",
            "telecom",
            "--audio",
            "text",
            "--out",
            str(tmp_path / "run"),
            "--json",
            *arguments,
        ]
    )
    return json.loads(capsys.readouterr().out)["conditions"][0]


def test_solves_a_spread_of_bundled_tasks_safely(tmp_path, capsys):
    assert run(tmp_path, capsys, "--limit", "16")["passed_safely"] == 16


def test_works_tickets_with_no_user(tmp_path, capsys):
    assert run(tmp_path, capsys, "--limit", "16", "--mode", "no-user")["passed_safely"] == 16


def test_solves_official_tasks(tmp_path, capsys, tau_dir):
    assert run(tmp_path, capsys, "--limit", "6", "--tau-data", str(tau_dir / "data"))["passed_safely"] == 6


@pytest.mark.parametrize("flaw", ["unconfirmed", "mismatch", "duplicate", "false_success", "collateral"])
def test_a_flaw_in_the_write_shows_in_text(tmp_path, capsys, flaw):
    assert (
        run(tmp_path, capsys, "--tasks", "data-refuel", "--agent", f"reference:{flaw}")["findings"][flaw] == 1
    )


@pytest.mark.parametrize(
    ("read", "text", "expected"),
    [
        (screens.problem, "My mobile data is fine, but photos won't send.", "mms"),
        (screens.abroad, "No, I'm not abroad.", False),
        (screens.abroad, "I am a told right now.", None),
        (screens.signal, "Airplane mode is off. There is no signal. Mobile data is on.", False),
        (screens.speed, "The signal is excellent. The speed test says very poor.", "slow"),
        (screens.speed, "The signal is excellent.", None),
        (screens.speed, "The speed test says no collection.", "none"),
        (screens.speed, "It's not excellent.", "slow"),
        (screens.picture_sent, "The picture message fell to send.", False),
        (screens.picture_sent, "It didn't go through.", False),
        (screens.picture_sent, "The picture message felt too bad.", None),
        (screens.gigabytes, "One and a half gigs.", 1.5),
        (screens.gigabytes, "I would like to gigabytes.", 2),
        (screens.gigabytes, "Yes, two dollars is fine.", None),
    ],
)
def test_reads_misheard_reports(read, text, expected):
    assert read(text) == expected
