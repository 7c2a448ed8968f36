"""The model client on the network: headers, redirects, certificates, proxies and broken responses."""

import asyncio
import logging
import os
import socket
import subprocess
import sys
import threading
from base64 import b64encode
from contextlib import contextmanager, suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

import pytest

from tests.support.certificates import self_signed
from tests.support.chat_mock import KEY, Raw, chat_server, closing_after, refusal
from voicebench.errors import InputError
from voicebench.llm.chat import Chat, Meter
from voicebench.llm.client import BlockingClient, Client, ModelError
from voicebench.llm.endpoint import endpoint_for

LOGIN = f"Basic {b64encode(b'me:pass/word').decode()}"


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in list(os.environ):
        if name.upper().endswith("_PROXY") or name.startswith(("OPENAI_", "SSL_CERT_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setattr("voicebench.llm.backoff.FIRST_DELAY_SECONDS", 0.001)


@pytest.fixture
def certified(tmp_path):
    return self_signed(tmp_path)


def ask(url, headers=None, words="Hi.", timeout=60):
    client = Client(endpoint_for("agent", "model", url, headers=headers), timeout)
    messages = [{"role": "system", "content": "Help."}, {"role": "user", "content": words}]
    return asyncio.run(closing_after(client, Chat(client, Meter("agent", lambda _: None)).ask(messages))).text


@contextmanager
def raw_server(answer):
    """Gives its address and the requests' heads. `answer` gets each head and its connection."""
    heads = []

    class Handler(StreamRequestHandler):
        def handle(self):
            heads.append(b"".join(iter(self.rfile.readline, b"\r\n")).decode())
            with suppress(OSError):
                answer(heads[-1], self.connection)

    with serving(Handler) as address:
        yield address, heads


@contextmanager
def serving(handler):
    with ThreadingTCPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()


def saying(response):
    def answer(_, connection):
        connection.sendall(response)
        connection.shutdown(socket.SHUT_WR)
        keep_silent(_, connection)

    return answer


def keep_silent(_, connection):
    while connection.recv(65_536):
        pass


def tunnel(head, client):
    relay_to(urlsplit(f"//{head.split()[1]}").port, client, b"HTTP/1.1 200 OK\r\n\r\n")


def relay_to(port, client, accepted):
    def relay(source, sink):
        with suppress(OSError):
            while data := source.recv(65_536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    with socket.create_connection(("127.0.0.1", port)) as server:
        client.sendall(accepted)
        threading.Thread(target=relay, args=(server, client), daemon=True).start()
        relay(client, server)


def test_the_environments_headers_are_sent_and_the_users_own_replace_them(monkeypatch):
    monkeypatch.setenv("OPENAI_ORG_ID", "org-1")
    monkeypatch.setenv("OPENAI_PROJECT_ID", "proj-1")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: voice\nX-Tier: low\n")
    with chat_server(model=["Hello."]) as server:
        assert ask(f"{server.url}/", {"x-tier": "high"}) == "Hello."
    names = ("OpenAI-Organization", "OpenAI-Project", "X-Team", "X-Tier")
    assert [server.last_headers.get_all(name) for name in names] == [
        ["org-1"],
        ["proj-1"],
        ["voice"],
        ["high"],
    ]
    assert server.last_path == "/v1/chat/completions"


def test_a_header_from_the_environment_is_hidden_in_errors_but_stays_in_speech(monkeypatch):
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Version: 2025-02-25")
    with chat_server(model=["It is due on 2025-02-25.", refusal(403, "Not 2025-02-25.")]) as server:
        assert ask(server.url) == "It is due on 2025-02-25."
        with pytest.raises(ModelError, match=r"403: Not \*\*\*\.$"):
            ask(server.url)


def test_a_urls_login_replaces_the_key_and_is_never_shown():
    with chat_server() as server, pytest.raises(ModelError, match=r"401: Incorrect API key: Basic \*\*\*\.$"):
        ask(server.url.replace("//", "//me:pass%2Fword@"))
    assert server.last_headers.get_all("Authorization") == [LOGIN]


def test_half_of_a_character_can_be_sent():
    with (
        raw_server(saying(b"HTTP/1.1 403 No\r\n\r\n")) as (address, _),
        pytest.raises(ModelError, match="403"),
    ):
        ask(f"http://{address}/v1", words="Hi \ud83d")


def test_a_redirect_is_followed_and_the_key_goes_to_no_other_server():
    moved = Raw({}, 307, {"Location": "/v1/chat/completions?moved"})
    with chat_server(model=[moved, "Hello."]) as server:
        assert (ask(server.url), server.last_path) == ("Hello.", "/v1/chat/completions?moved")
    with chat_server() as other:
        away = Raw({}, 307, {"Location": f"{other.url}/chat/completions"})
        with chat_server(model=[away]) as server, pytest.raises(ModelError, match="401"):
            ask(server.url)
    assert "Authorization" not in other.last_headers


def test_a_certificate_must_be_trusted(certified, monkeypatch):
    with chat_server(tls=certified[0], model=["Hello."]) as server:
        with pytest.raises(ModelError, match="certificate verify failed"):
            ask(server.url)
        monkeypatch.setenv("SSL_CERT_FILE", certified[1])
        assert ask(server.url) == "Hello."


def test_a_proxy_carries_plain_requests_unless_the_host_is_exempt(monkeypatch):
    with chat_server(model=["Direct."]) as server, chat_server(model=["By proxy."]) as proxy:
        monkeypatch.setenv("HTTP_PROXY", f"http://me:pass%2Fword@{urlsplit(proxy.url).netloc}")
        assert ask(server.url) == "By proxy."
        monkeypatch.setenv("NO_PROXY", "127.0.0.0/8")
        assert ask(server.url) == "Direct."
    assert proxy.last_path == f"{server.url}/chat/completions"
    assert proxy.last_headers["Proxy-Authorization"] == LOGIN


def test_a_proxy_tunnels_https_and_never_sees_the_key(certified, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", certified[1])
    with chat_server(tls=certified[0], model=["Hello."]) as server, raw_server(tunnel) as (proxy, heads):
        monkeypatch.setenv("HTTPS_PROXY", f"me:pass%2Fword@{proxy}")
        assert ask(server.url, {"X-Key": "header-secret"}) == "Hello."
    [head] = heads
    assert head.startswith("CONNECT") and f"Proxy-Authorization: {LOGIN}" in head
    assert KEY not in head and "header-secret" not in head
    assert "Proxy-Authorization" not in server.last_headers


def test_a_proxys_refusal_is_told_without_its_password(monkeypatch):
    with raw_server(saying(b"HTTP/1.1 407 Not pass/word\r\n\r\n")) as (proxy, _):
        monkeypatch.setenv("HTTPS_PROXY", f"http://me:pass%2Fword@{proxy}")
        with pytest.raises(ModelError, match=r"the proxy answered 407 Not \*\*\*\.$"):
            ask(f"https://{proxy}/v1")


@pytest.mark.parametrize(
    "response",
    [
        b"",
        b"Hello there\r\n\r\n",
        b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{",
        b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\nContent-Length: 12\r\n\r\nnot deflated",
        b"HTTP/1.1 307 Go\r\nLocation: ftp://127.0.0.1/?key=a%26secret\r\nContent-Length: 0\r\n\r\n",
    ],
)
def test_a_broken_response_is_an_outage_and_shows_no_secret(response):
    with raw_server(saying(response)) as (address, heads), pytest.raises(ModelError) as failure:
        ask(f"http://{address}/v1?key=a%26secret")
    assert heads[0].startswith("POST /v1/chat/completions?key=a%26secret ")
    assert len(heads) == 4
    assert f"could not be reached at {address}" in str(failure.value)
    assert "secret" not in str(failure.value)


def test_a_silent_server_is_asked_once():
    with raw_server(keep_silent) as (address, heads), pytest.raises(ModelError, match="no answer within 1 s"):
        ask(f"http://{address}/v1", timeout=1)
    assert len(heads) == 1


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ALL_PROXY", "socks4://me:secret@127.0.0.1:1080"),
        ("HTTP_PROXY", "http://me:secret@127.0.0.1:port"),
        ("OPENAI_CUSTOM_HEADERS", "X Key: secret"),
        ("OPENAI_ORG_ID", "a secret"),
    ],
)
def test_a_bad_variable_is_named_before_any_request(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=name) as failure:
        endpoint_for("agent", "model", "http://127.0.0.1/v1")
    assert "secret" not in str(failure.value)


def test_a_socks_proxy_carries_requests(monkeypatch):
    class Socks(StreamRequestHandler):
        def handle(self):
            self.rfile.read(3)  # the greeting, which offers no login
            self.wfile.write(b"\x05\x00")
            ports.append(int.from_bytes(self.rfile.read(10)[-2:]))
            relay_to(ports[-1], self.connection, b"\x05\x00\x00\x01" + bytes(6))

    ports = []
    with chat_server(model=["Hello."]) as server, serving(Socks) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks5://{proxy}")
        assert ask(server.url) == "Hello."
    assert ports == [urlsplit(server.url).port]


def test_a_missing_certificate_file_is_named(certified, monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing.pem"))
    with chat_server(tls=certified[0]) as server, pytest.raises(InputError, match="SSL_CERT_FILE"):
        ask(server.url)


def test_the_libraries_own_logs_hold_no_secret(caplog):
    with caplog.at_level(logging.DEBUG), chat_server(model=["Hello."]) as server:
        ask(f"{server.url}?token=query-secret", {"X-Key": "header-secret"})
    assert f"POST {server.url}/chat/completions" in caplog.text
    assert "-secret" not in caplog.text and KEY not in caplog.text


def test_a_blocking_client_waits_out_a_rate_limit_even_under_a_running_loop():
    async def post(client):
        return client.post("/chat/completions", {}, lambda _, delay, cause: waits.append((delay, cause)))

    waits = []
    with raw_server(saying(b"HTTP/1.1 429 No\r\nRetry-After: 0\r\nConnection: close\r\n\r\n")) as (
        address,
        _,
    ):
        client = BlockingClient(endpoint_for("embeddings", "model", f"http://{address}/v1"), 60)
        with pytest.raises(ModelError, match="429"):
            asyncio.run(post(client))
    assert waits == [(0, "rate_limit")] * 10


def test_a_run_with_no_model_does_not_import_the_sdk(tmp_path):
    flags = ["run", "--domain", "telecom", "--audio", "text", "--limit", "1", "--out", str(tmp_path / "run")]
    script = f"import sys, voicebench.cli as cli; print(cli.main({flags}), 'openai' in sys.modules)"
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert output.stdout.splitlines()[-1] == "0 False"
