"""Windows, Gymnasium's vectors and proxies. Windows itself is not here, so its rules stand in for it."""

import json
import socket
import subprocess
import threading
from pathlib import PureWindowsPath
from socketserver import StreamRequestHandler, ThreadingTCPServer

import gymnasium
import pytest

import voicebench.gym  # noqa: F401
from voicebench import api
from voicebench.cli import main


def test_an_async_vector_gives_the_observations_that_a_sync_one_does(tmp_path):
    def observations(mode):
        vector = gymnasium.make_vec("voicebench/Text-v0", 2, mode, domain=tmp_path)
        try:
            assert vector.reset(seed=0)[0] == ("", "")
            return vector.step(("Hello, how can I help?", '{"name": "café ☕"}'))[0]
        finally:
            vector.close()

    main(["new-domain", str(tmp_path)])
    seen = observations("async")
    assert seen == observations("sync")
    assert seen[0] and "☕" in seen[1]


def test_a_name_that_only_begins_like_loopback_goes_through_the_proxy(monkeypatch, out):
    class Proxy(StreamRequestHandler):
        def handle(self):
            asked.append(self.rfile.readline())

    def only_loopback(host, *more, **keywords):
        if host != "127.0.0.1":
            raise socket.gaierror(socket.EAI_NONAME, "Not looked up in a test.")
        return look_up(host, *more, **keywords)

    asked, look_up = [], socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    with ThreadingTCPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("ws_proxy", f"http://127.0.0.1:{proxy.server_address[1]}")
        monkeypatch.setenv("no_proxy", "")
        api.run("telecom", agent="ws://127.agent.invalid", limit=1, out=out)
        proxy.shutdown()
    assert asked[:1] == [b"CONNECT 127.agent.invalid:80 HTTP/1.1\r\n"]


@pytest.mark.parametrize("workers", [1, 2], ids=["reference_agent", "workers"])
def test_on_windows_child_processes_are_out_of_reach_of_ctrl_c(monkeypatch, out, workers):
    class Started(subprocess.Popen):
        def __init__(self, *command, creationflags=0, **more):
            flags.append(creationflags)
            super().__init__(*command, **more)

    flags = []
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(subprocess, "Popen", Started)
    api.run("telecom", limit=2, workers=workers, out=out)
    assert flags == [0x200] * workers


def test_a_task_may_have_a_name_that_windows_reserves(tmp_path, out):
    main(["new-domain", str(domain := tmp_path / "workshop")])
    tasks = domain / "tasks.yaml"
    tasks.write_text(tasks.read_text().replace("id: move\n", "id: con\n"))
    run = api.run(domain, tasks="con", out=out)
    [card] = run.cards()
    assert card.passed and not PureWindowsPath(card.call).is_reserved()

    # A run that was stored under the reserved name opens and resumes.
    run.folder(card.call).rename(out / "calls" / "con.text.0")
    for path in out.rglob("*.json*"):
        if path.suffix != ".gz":
            path.write_text(path.read_text().replace(json.dumps(card.call), '"con.text.0"'))
    assert [card.call for card in api.run(domain, tasks="con", out=out).cards()] == ["con.text.0"]
    assert [path.name for path in (out / "calls").iterdir()] == ["con.text.0"]
