import asyncio
import html
import json
from base64 import b64encode, urlsafe_b64encode
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.asyncio.server import serve

from tests.support.processes import Shop
from voicebench import api
from voicebench.cli import main
from voicebench.connect.link import CallOver
from voicebench.connect.websocket.json_socket import JsonSocket, SocketEndpoint
from voicebench.redaction import redact_data, redact_quote, remember, remember_data
from voicebench.streams import without_controls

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
        json.dumps(json.dumps(SECRET)[1:-1])[1:-1],
        html.escape(SECRET),
        SECRET[:10],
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
    ("known", "said", "shown"),
    [
        ({"urls": ["ws://ann:pw@host"]}, basic("ann:pw"), "Basic ***"),
        ({"urls": ["ws://plum-token@host"]}, "user plum-token", "user ***"),
        ({"urls": ["ws://host?plum-token"]}, "GET /?plum-token", "GET /?***"),
        ({"urls": ["ws://host?k=wax+plum"]}, "wax plum or wax%2Bplum", "*** or ***"),
        ({"urls": ["ws://host?model=large&k=plum"]}, "No large for plum", "No large for ***"),
        ({"headers": {"X-Any": basic("ann:waxplum")}}, "Wrong password waxplum", "Wrong password ***"),
        ({"headers": {"X-Any": 'a=plum%3A1; b="wax-2"; c=en'}}, "plum:1, wax-2, en", "***, ***, en"),
        ({"keys": ["https://hooks.test/x?k=plum"]}, "https://hooks.test/a plum", "https://hooks.test/a ***"),
        ({}, "Key sk-ab***yz is wrong", "Key *** is wrong"),
        ({}, "Basic authentication is needed", "Basic authentication is needed"),
    ],
)
def test_the_secrets_of_urls_and_headers_are_found(known, said, shown):
    remember(**known)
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


KEY = "n7Hq2Zt9Xw4Lm"


@given(st.text(), st.text(), st.sampled_from([KEY, KEY[1:], "12345678901234567890123"]))
def test_json_stays_json_and_loses_only_the_secret(before, after, word):
    remember(keys=[KEY, "12345678901234567890123"])
    value = {"text": f"{before}\n{word} {after}", "number": 12345678901234567890123}
    shown = without_controls(redact_data(json.dumps(value, ensure_ascii=False)))
    kept = word if word == KEY[1:] else "***"
    assert json.loads(shown) == value | {"text": f"{before}\n{kept} {after}"}


def test_what_may_be_data_is_hidden_only_in_a_quote():
    headers = {"X-Api-Version": "2026-03-12", "X-Team": "north-2", "X-Session": "BK-48213-x"}
    remember(["wss://host?agent_id=agent_7Hq2Zt9Xw4Lm"], headers, ["not-needed"])
    remember_data("shop", lambda: "bookings: BK-48213-x")
    text = "2026-03-12 north-2 BK-48213-x not-needed agent_7Hq2Zt9Xw4Lm"
    assert (redact_data(text), redact_quote(text)) == (text, "*** *** *** *** ***")


def test_controls_become_escapes_and_colours_go():
    text = "\x1b[31mred\x1b[0m\t\x1b[2J\x9b\u202e\rover\r\n"
    assert without_controls(text) == "red\t\\u001b[2J\\u009b\\u202e\\u000dover\r\n"


@pytest.mark.parametrize(
    "flags",
    [
        ["--api-key", KEY],
        [f"--agent-headers=Authorization: Bearer {KEY}"],
        ["--agent-header", "Authorization:", "Bearer", KEY],
        ["--agent-header", f"X-Key {KEY}"],
        ["--trials", f"ws://host/?token={KEY}"],
        ["--listen", f"ws://host/?k={KEY[:8]}"],
        [f"--json=ws://host/?k={KEY[:8]}"],
        ["--tasks", f"Authorization: Bearer {KEY}"],
        ["--agent", f"sips:ann:{KEY}@host"],
        ["--agent", f"pipecat:ws://ann:{KEY}@[host"],
        ["--agent", f"livekit:https://host?k={KEY}"],
        ["--agent", "webrtc:http://127.0.0.1/", "--agent-ice-server", f"turn:ann:{KEY}@"],
        ["--agent-fields", f'{{"api_key": "{KEY}"'],
        ["--judge-field", f'{{"api_key": "{KEY}"}}'],
    ],
)
def test_a_refused_argument_shows_no_secret(flags, capsys, out):
    try:
        status = main(["run", "--domain", "telecom", "--out", str(out), *flags])
    except SystemExit as refusal:
        status = refusal.code
    assert status == 2 and KEY[:8] not in "".join(capsys.readouterr())


class Leaky:
    def __init__(self, call):
        self.call = call

    def reply(self, text):
        if text is None:
            print(f"\x1b[2J{KEY}")
            return f"My key is {KEY}.\u202e [bold]Hello."
        self.call.use_tool("get_booking", {"booking_number": KEY})
        raise RuntimeError("x" * 290 + quote(f" {KEY} \x9b") + "\x1b[2J")


def test_a_key_in_an_agents_words_is_neither_stored_nor_shown_and_the_verdict_holds(
    tmp_path, monkeypatch, capsys
):
    shop = Shop(tmp_path)
    flags = ["--agent", f"{__name__}:Leaky"]
    plain = api.run(shop.domain, tasks="ask-date", agent=flags[1], out=tmp_path / "plain").cards()[0]
    capsys.readouterr()
    monkeypatch.setenv("SHOP_TOKEN", KEY)
    main(shop.command(1, *flags))
    for command in (["regrade"], ["export", "--format", "csv"], ["export", "--format", "tau2"]):
        assert main([*command, str(shop.out)]) == 0

    [card] = api.load_run(shop.out).cards()
    assert (card.passed, card.cause.kind) == (plain.passed, plain.cause.kind)
    shown = "".join(capsys.readouterr())
    stored = "".join(path.read_text(errors="replace") for path in shop.out.rglob("*") if path.is_file())
    assert "0 of 1 verdicts changed" in shown and "My key is ***." in stored
    assert KEY[:6] not in shown + stored and not {"\x1b", "\x9b", "\u202e"} & set(shown)
