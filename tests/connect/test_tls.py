"""wss:// on loopback, with a self-signed certificate."""

import asyncio
import ssl
import threading

import pytest
from websockets.asyncio.server import serve

from tests.support.certificates import self_signed
from voicebench.connect.link import CallOver
from voicebench.connect.websocket.json_socket import JsonSocket, SocketEndpoint, explained


@pytest.fixture
def tls(tmp_path, monkeypatch):
    context, certificate = self_signed(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", certificate)
    return context


def echoes(url, tls, calls=1):
    async def echo(connection):
        async for message in connection:
            await connection.send(message)

    async def call(port, number):
        line = await JsonSocket.open(SocketEndpoint(f"{url}:{port}"))
        line.send({"call": number})
        answer = await line.receive()
        await line.close()
        return answer["call"]

    async def scene():
        # A plain server may find no end of line in a TLS greeting, and hangs up when this time is over.
        async with serve(echo, "127.0.0.1", 0, ssl=tls, open_timeout=60 if tls else 0.5) as server:
            port = server.sockets[0].getsockname()[1]
            return await asyncio.gather(*(call(port, number) for number in range(calls)))

    return asyncio.run(scene())


def refusal(url, tls):
    with pytest.raises(CallOver) as refused:
        echoes(url, tls)
    assert refused.value.reason == "never_connected"
    return refused.value.detail


def test_trusted_calls_connect_and_read_the_certificates_once_away_from_the_clock(tls, monkeypatch):
    readers, read = [], ssl.SSLContext.load_default_certs

    def watched(*arguments):
        readers.append(threading.current_thread())
        read(*arguments)

    monkeypatch.setattr(ssl.SSLContext, "load_default_certs", watched)
    assert echoes("wss://127.0.0.1", tls, calls=3) == [0, 1, 2]
    assert len(readers) == 1 and readers[0] is not threading.current_thread()


def test_an_unknown_certificate_is_refused_with_the_fix(tls, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "signed certificate). To trust it, set SSL_CERT_FILE" in refusal("wss://127.0.0.1", tls)
    monkeypatch.setenv("SSL_CERT_FILE", "mistyped.pem")
    assert "mistyped.pem, which is not a file" in refusal("wss://127.0.0.1", tls)


def test_a_trusted_certificate_for_another_name_is_refused(tls):
    assert refusal("wss://localhost", tls).endswith("not valid for 'localhost').")


def test_the_wrong_scheme_is_suspected(tls):
    assert refusal("ws://127.0.0.1", tls).endswith("use wss://.")
    assert refusal("wss://127.0.0.1", None).endswith("use ws://.")


def test_a_fault_that_has_nothing_to_do_with_tls_gets_no_such_advice():
    assert explained(OSError("No route to host"), secure=True) == "No route to host"
    assert explained(TimeoutError(), secure=False) == "timed out"
