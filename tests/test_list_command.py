import json

from voicebench.cli import main


def test_list_names_what_the_flags_take_and_leaves_the_command_line_working(capsys):
    assert main(["list", "profiles", "--json"]) == 0
    assert {"clean", "noisy"} <= json.loads(capsys.readouterr().out)["profiles"].keys()
    assert main(["list", "--domain", "telecom"]) == 0
    assert "data-refuel" in capsys.readouterr().out
    assert main(["list", "tasks"]) == 2
    assert "--domain telecom" in capsys.readouterr().err
