import shutil
import socket
import sys

import numpy as np
import psutil
import pytest
import soundfile

from tests.support.processes import (
    TEMPLATE,
    Shop,
    can_mount,
    ending,
    kill_tree,
    started,
    wait_for,
    with_empty_disk,
)
from tests.support.ray_cluster import ENVIRONMENT, two_nodes
from voicebench import api
from voicebench.cli import main
from voicebench.run.plan import make_plan
from voicebench.run.pools.bundle import pack, unpack
from voicebench.run.settings import Settings
from voicebench.run.store.folder import load_run


@pytest.mark.timeout(600)
def test_a_cluster_that_loses_a_node_finishes_every_call_once_and_as_a_local_run_does(tmp_path):
    private = tmp_path / "private"
    private.mkdir()
    shop = Shop(tmp_path, private / "shop")
    shop.hold_after(3)
    with (
        two_nodes(with_empty_disk(private, "1m") if can_mount() else ()) as (address, second_node),
        started(shop.command(10, "--ray", address), env=ENVIRONMENT) as driver,
    ):
        wait_for(lambda: len(shop.lookups()) == 5 or driver.poll() is not None)  # one held on each node
        doomed = {child.pid for pid in second_node for child in psutil.Process(pid).children(recursive=True)}
        for pid in second_node:
            kill_tree(pid)
        shop.release()
        status, summary, err = ending(driver)

    assert (status, summary["calls"], summary["passed"]) == (0, 10, 10), err
    assert err.count("is placed again. Its Ray worker or node was lost") == 1
    lookups = shop.lookups()
    assert len(lookups) == 11
    assert [each["pid"] in doomed for each in lookups[3:5]].count(True) == 1
    assert not any(each["file"].startswith(str(private)) for each in lookups)
    local = api.run(shop.domain, tasks="ask-date", trials=10, out=tmp_path / "local")
    assert load_run(shop.out).cards() == local.cards()
    for call in local.finished():
        there, here = (run.folder(call.id) / "transcript.txt" for run in (load_run(shop.out), local))
        assert there.read_text() == here.read_text()


def test_a_parcel_needs_nothing_from_the_drivers_disk(tmp_path, monkeypatch, apart):
    monkeypatch.setattr(sys, "path", list(sys.path))
    home, node = tmp_path / "home", tmp_path / "node"
    shutil.copytree(TEMPLATE, home / "shop")
    (home / "shop" / ".env").write_text("KEY=secret")
    (home / "shop" / "old-run").mkdir()
    (home / "shop" / "old-run" / "run.json").write_text("{}")
    (home / "parcel_phrases").mkdir()
    (home / "parcel_phrases" / "__init__.py").write_text("HELLO = 'Hello.'")
    (home / "mine.py").write_text("import parcel_phrases\ndef make(call): ...")
    soundfile.write(home / "hum.wav", np.random.default_rng(0).uniform(-0.1, 0.1, 8000), 8000)
    (home / "room.toml").write_text('[noise]\nfiles = ["hum.wav"]')
    hum = (home / "hum.wav").read_bytes()
    audio, agent = (str(home / "room.toml"),), f"{home}/mine.py:make"
    plan = make_plan(Settings(domain=str(home / "shop"), audio=audio, agent=agent))

    parcel = pack(plan)
    shutil.rmtree(home)
    there = unpack(parcel, node)

    assert (there.domain.name, there.domain.data, there.calls()) == ("shop", plan.domain.data, plan.calls())
    [noise] = there.conditions[0].profile.noise.files
    assert (noise.name, noise.read_bytes()) == ("hum.wav", hum)
    assert (there.settings.agent, parcel["agent_label"]) == (f"{node}/agent/mine.py:make", agent)
    assert {"agent/mine.py", "agent/parcel_phrases/__init__.py"} <= parcel["files"].keys()
    assert not [name for name in parcel["files"] if ".env" in name or "old-run" in name]


def test_official_data_travels_and_a_bundled_domain_does_not(tmp_path, tau_dir, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    plan = make_plan(Settings(domain="telecom-workflow", tau_data=str(tau_dir), mode="no-user", limit=1))
    parcel = pack(plan)
    there = unpack(parcel, tmp_path)
    assert {name.partition("/")[0] for name in parcel["files"]} == {"official"}
    assert there.settings.tau_data == str(tmp_path / "official")
    assert (there.domain.policy, there.domain.data) == (plan.domain.policy, plan.domain.data)


def test_without_ray_the_command_that_installs_it_is_given(tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    assert main(["run", "--domain", str(TEMPLATE), "--ray", "head", "--out", str(tmp_path / "run")]) == 2
    assert "--ray needs the `ray` extra. Install it with: " in capsys.readouterr().err


def test_a_ray_that_does_not_load_is_named_with_the_cause(tmp_path, capsys, monkeypatch):
    (tmp_path / "ray.py").write_text("raise ImportError('no libstdc++')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "ray", raising=False)
    assert main(["run", "--domain", str(TEMPLATE), "--ray", "head", "--out", str(tmp_path / "run")]) == 2
    assert "--ray: Ray is installed but does not load (no libstdc++)." in capsys.readouterr().err


@pytest.mark.parametrize(
    ("address", "message"), [("127.0.0.1:{}", "no cluster answers"), ("head", "HOST:PORT")]
)
def test_a_wrong_address_is_refused_before_anything_is_written(tmp_path, capsys, address, message):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        flags = ["--ray", address.format(unused.getsockname()[1]), "--out", str(tmp_path / "run")]
        assert main(["run", "--domain", str(TEMPLATE), *flags]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "run").exists()
