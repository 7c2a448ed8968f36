import asyncio
import html
import json
from base64 import b64encode, urlsafe_b64encode
from urllib.parse import quote, quote_plus

import pytest
from websockets.asyncio.server import serve

from voicebench.connect.link import CallOver
from voicebench.connect.websocket.json_socket import JsonSocket, SocketEndpoint
from voicebench.redaction import redact_quote, remember

SECRET = 'wax/plum+7 &"é>>?=='


def basic(login):
    return f"Basic {b64encode(login.encode()).decode()}"


@pytest.mark.parametrize(
    "form",
    [
        SECRET,
        quote(SECRET),
        quote_plus(SECRET),
        quote(SECRET, safe="").lower(),
        quote(quote(SECRET, safe="")),
        json.dumps(SECRET)[1:-1].replace("/", r"\/"),
        html.escape(SECRET),
    ],
)
def test_a_secret_is_hidden_however_it_is_escaped(form):
    remember(keys=[SECRET])
    assert redact_quote(f"Bad key {form}.") == "Bad key ***."


@pytest.mark.parametrize("encode", [b64encode, urlsafe_b64encode])
@pytest.mark.parametrize("before", ["", "a", "ab"])
def test_a_secret_is_hidden_at_any_offset_in_base64(encode, before):
    remember(keys=[SECRET])
    shown = redact_quote(encode(f"{before}{SECRET}".encode()).decode())
    assert "***" in shown and len(shown) <= len("abc***d==")


@pytest.mark.parametrize(
    ("given", "said", "shown"),
    [
        ({"urls": ["ws://ann:pw@host"]}, basic("ann:pw"), "Basic ***"),
        ({"urls": ["ws://plum-token@host"]}, "user plum-token", "user ***"),
        ({"urls": ["ws://host?plum-token"]}, "GET /?plum-token", "GET /?***"),
        ({"urls": ["ws://host?k=wax+plum"]}, "wax plum or wax%2Bplum", "*** or ***"),
        ({"urls": ["ws://host?model=large&k=plum"]}, "No large for plum", "No large for ***"),
        ({"headers": {"X-Any": basic("ann:waxplum")}}, "Wrong password waxplum", "Wrong password ***"),
        ({"headers": {"X-Any": 'a=plum%3A1; b="wax-2"; c=en'}}, "plum:1, wax-2, en", "***, ***, en"),
        ({}, "Key sk-ab***yz is wrong", "Key *** is wrong"),
        ({}, "Basic authentication is needed", "Basic authentication is needed"),
    ],
)
def test_the_secrets_of_urls_and_headers_are_found(given, said, shown):
    remember(**given)
    assert redact_quote(said) == shown


def test_a_refusal_that_repeats_the_handshake_shows_no_secret():
    def refuse(connection, request):
        echo = [request.path, request.headers["Authorization"], request.headers["Cookie"]]
        return connection.respond(403, " | ".join(echo))

    async def connect():
        async with serve(None, "127.0.0.1", 0, process_request=refuse) as server:
            url = f"ws://ann:wax-plum@127.0.0.1:{server.sockets[0].getsockname()[1]}/?sig=fig%2F9%3D"
            await JsonSocket.open(SocketEndpoint(url, {"Cookie": "sid=pear-42; csrf=lime-17"}))

    with pytest.raises(CallOver) as refused:
        asyncio.run(connect())
    assert redact_quote(refused.value.detail).endswith("HTTP 403. /?sig=*** | Basic *** | sid=***; ***")
