import asyncio
import base64
import json

import httpx2
import numpy as np
import pytest

from tests.support.agent_mocks import REFUEL, call_agent, writes
from tests.support.calls import ListBrain
from tests.support.fern import check
from tests.support.platforms import (
    CALL_ID,
    KEY,
    SIGNATURE,
    ElevenLabs,
    Vapi,
    elevenlabs_event,
    vapi_message,
    vapi_tool_calls,
)
from tests.support.signals import beep, buzz, faded, quiet
from voicebench.audio.frames import to_pcm16
from voicebench.audio.playout import Playout
from voicebench.call.agent_speech import AgentSpeech, Untranscribed
from voicebench.connect.hosted import elevenlabs, vapi
from voicebench.connect.hosted.tool_watch import ToolWatch
from voicebench.connect.hosted.wire_audio import WireAudio
from voicebench.connect.link import AudioSent, Cleared, Host, ItemDone, ToolCalled, TranscriptSent
from voicebench.connect.options import AgentOptions
from voicebench.connect.registry import parse_agent
from voicebench.errors import InputError, RequestRefused
from voicebench.log.events import Heard, Speech, ToolRequested, Usage, Waited
from voicebench.log.time import FRAME, RATE, ms

CONTROL = f"POST /{CALL_ID}/control"


@pytest.fixture(autouse=True)
def keys(monkeypatch):
    for name in ("ELEVENLABS_API_KEY", "VAPI_API_KEY"):
        monkeypatch.setenv(name, KEY)


def call(platform, behave, folder, brain=None, options=None, **more):
    async def scene():
        async with platform.serving(behave):
            settings = {"base_url": platform.url, **(options or {})}
            return await call_agent(platform.agent, folder, brain, options=settings, **more)

    try:
        return asyncio.run(scene())
    finally:
        stored = "".join(path.read_text() for path in folder.glob("*.jsonl"))
        assert stored and not any(secret in stored for secret in (KEY, SIGNATURE, CALL_ID))


class Line:
    """A session with no socket, whose events go through the call's own playout and speech tracking."""

    def __init__(self, session):
        self.session, self.events = session, []
        self._playout, self._speech = Playout(), AgentSpeech()
        session.host = Host("", [{"name": "refuel_data"}], 0, False, int, self.events.append, None)
        session._tools = ToolWatch(session.host)

    def get(self, message):
        for event in self.session.receive(message):
            self.events.append(event)
            if isinstance(event, AudioSent):
                self._speech.add_audio(event.item, event.audio)
                self._playout.add(event.item, event.audio)
            elif isinstance(event, TranscriptSent):
                self._speech.add_text(event)
            elif isinstance(event, ItemDone):
                self._speech.finish(event.item, event.complete, self._playout.now)
            elif isinstance(event, Cleared):
                self._playout.clear()
                self._speech.cut(self._playout.now)

    def play(self, milliseconds, *, pause=False):
        for _ in range(ms(milliseconds) // FRAME):
            for piece in self._playout.advance(self._playout.now + FRAME):
                self._speech.played(piece)
            self._playout.take_frame()
        if pause:
            self._speech.pause(self._playout.now, sounded=True)

    def said(self):
        """What was played of each utterance, with None for one that is left to our recogniser."""
        self._speech.cut(self._playout.now)
        self.utterances = self._speech.take()
        return [None if isinstance(each, Untranscribed) else each.played for each in self.utterances]


class ElevenLabsLine(Line):
    def __init__(self):
        agent = parse_agent(ElevenLabs.agent).connector(AgentOptions())
        super().__init__(elevenlabs.ElevenLabsSession(agent, spoken=True))
        self.session._from_agent, self.session._record_path = WireAudio("pcm", RATE), "/record"

    def send(self, kind, **event):
        self.get(elevenlabs_event(kind, **event))

    def text(self, turn, text):
        self.send("agent_response", agent_response=text, event_id=turn, response_id="r")

    def audio(self, turn, milliseconds, timed="", start=0):
        """Each character of `timed` takes 100 ms."""
        starts = [start + 100 * index for index in range(len(timed))]
        times = {"chars": [*timed], "char_start_times_ms": starts, "char_durations_ms": [100] * len(timed)}
        data = base64.b64encode(to_pcm16(beep(milliseconds))).decode()
        self.send("audio", audio_base_64=data, event_id=turn, **{"alignment": times} if timed else {})


class VapiLine(Line):
    def __init__(self):
        super().__init__(vapi.VapiSession(parse_agent(Vapi.agent).connector(AgentOptions())))
        self.session._audio = WireAudio("pcm_s16le", RATE)

    def send(self, kind, **fields):
        self.get(vapi_message(kind, **fields))

    def begin(self, written):
        self.send("voice-input", input=written)
        self.send("speech-update", role="assistant", status="started")
        self.get({"type": "binary", "data": to_pcm16(beep(1000))})

    def end(self, recognised):
        self.send("speech-update", role="assistant", status="stopped")
        self.send("transcript", role="assistant", transcript=recognised, transcriptType="final")
        self.get({"type": "binary", "data": to_pcm16(quiet(0.2))})


@pytest.mark.parametrize(
    "wrong", [{"type": "hangup"}, {"type": "end-call", "reason": "done"}, {"type": "add-message"}]
)
def test_the_mocks_refuse_what_the_sdk_does_not_know(wrong):
    with pytest.raises(AssertionError):
        check("vapi", "ClientInboundMessageMessage", wrong)


@pytest.mark.parametrize("second_start", [0, 600])
def test_elevenlabs_times_words_across_chunks_and_leaves_out_directions_to_the_voice(second_start):
    line = ElevenLabsLine()
    line.text(1, '[warmly] Pay $4.50 <break time="1s"/>now.')
    line.audio(1, 600, "Pay $4")
    line.audio(1, 800, ".50 now.", second_start)
    line.play(1000)
    line.send("interruption", event_id=2)
    assert line.said() == ["Pay $4.50"]
    [said] = line.utterances
    assert (said.timing, said.cut) == ("synthesiser", True)
    assert [(word.start, word.end) for word in said.words] == [
        (0, ms(300)),
        (ms(500), ms(900)),
        (ms(1000), ms(1300)),
    ]


@pytest.mark.parametrize(("timed", "length"), [("Pay now.", 500), ("Pay later.", 1000)])
def test_elevenlabs_times_that_do_not_fit_the_audio_or_the_text_are_not_used(timed, length):
    line = ElevenLabsLine()
    line.audio(1, length, timed)
    line.text(1, "Pay now.")
    line.send("agent_response_complete", event_id=1)
    line.play(1000)
    assert line.said() == ["Pay now."] and line.utterances[0].timing == "estimate"


def test_elevenlabs_text_is_not_spoken_without_its_own_audio():
    line = ElevenLabsLine()
    line.text(1, "This was never voiced.")
    line.audio(2, 1000)
    line.play(500)
    line.send("interruption", event_id=3)
    line.audio(2, 1000)
    line.text(2, "This came after the cut.")
    line.audio(3, 600)
    line.play(1400, pause=True)
    line.text(3, "This came after we had recognised it.")
    line.audio(5, 500)
    line.text(5, "Hello.")
    line.play(1200, pause=True)
    assert line.said() == [None, None, "Hello."]


def test_an_elevenlabs_correction_cuts_its_own_turn_at_what_was_played():
    line = ElevenLabsLine()
    correction = {"original_agent_response": "One two six", "corrected_agent_response": "One two six"}
    line.audio(4, 1100, "One two six")
    line.text(4, "One two six")
    line.send("agent_response_correction", event_id=1, **correction)
    line.play(400)
    line.send("agent_response_correction", event_id=4, **correction)
    line.play(1000)
    assert line.said() == ["One"]


def test_a_tool_whose_request_never_reached_us_leaves_the_call_unscored(tmp_path, monkeypatch):
    async def on_elevenlabs(peer):
        used = {
            "tool_call_id": "t",
            "event_id": 1,
            "is_called": True,
            "tool_type": "webhook",
            "is_error": True,
        }
        await peer.begin()
        for tool in ("weather", "refuel_data"):
            await peer.send("agent_tool_response", tool_name=tool, **used)

    async def on_vapi(peer):
        await peer.send("tool-calls", **asked)
        await peer.listen_on()

    asked = vapi_tool_calls("t", "refuel_data", REFUEL)
    chat = Vapi(chat=lambda request: [{"role": "assistant", "tool_calls": asked["toolCallList"]}])
    monkeypatch.setattr(vapi, "TOOL_REQUEST_SECONDS", 0.01)
    for log in (
        call(ElevenLabs(), on_elevenlabs, tmp_path),
        call(Vapi(), on_vapi, tmp_path),
        call(chat, None, tmp_path, ListBrain("Hello?"), spoken=False),
    ):
        assert log.ended.reason == "provider_error"
        assert "ran the tool refuel_data, but no request reached voicebench" in log.ended.detail


def test_vapi_text_counts_only_where_its_recognition_of_the_audio_agrees():
    line = VapiLine()
    for written, recognised in [("Pay $15.", "pay fifteen dollars"), ("Pay $15. Okay?", "Pay $15.")]:
        line.begin(written)
        line.play(1000)
        line.end(recognised)
        line.play(700, pause=True)
    line.begin("Cut short.")
    line.play(400)
    line.send("user-interrupted")
    line.end("Cut short.")
    line.begin("Too late.")
    line.play(1700, pause=True)
    line.end("Too late.")
    line.begin("Anything else?")
    line.end("Anything else?")
    line.play(1000)
    assert line.said() == ["Pay $15.", None, None, None, "Anything else?"]


def test_only_vapis_client_tools_are_run_from_the_socket():
    line, at_once = VapiLine(), {"async": True}
    line.send("tool-calls", **vapi_tool_calls("a", "refuel_data", REFUEL))
    line.send(
        "tool-calls", **vapi_tool_calls("b", "refuel_data", {}, server={"url": "https://a.test"}, **at_once)
    )
    line.send("tool-calls", **vapi_tool_calls("c", "show_banner", {}, **at_once))
    line.send("tool-calls", **vapi_tool_calls("d", "refuel_data", REFUEL, **at_once))
    assert line.events == [ToolCalled("d", "refuel_data", json.dumps(REFUEL))]


@pytest.mark.parametrize("name", ["pcm_8000", "pcm_22050", "pcm_44100", "pcm_48000", "ulaw_8000"])
def test_a_frame_keeps_its_length_and_level_in_each_format(name):
    encoding, rate = name.split("_")
    wire, sound = WireAudio(encoding, int(rate)), beep(200)
    sent = b"".join(wire.encode(frame) for frame in sound.reshape(-1, FRAME))
    back = np.concatenate([wire.decode(sent[:101]), wire.decode(sent[101:])])
    assert len(sent) == int(rate) // 5 * (1 if encoding == "ulaw" else 2)
    assert len(back) == len(sound) and np.std(back) == pytest.approx(np.std(sound), rel=0.05)


def test_an_elevenlabs_voice_call(tmp_path):
    async def behave(peer):
        await peer.begin("ulaw_8000", "pcm_22050")
        await peer.send("ping", event_id=7, ping_ms=None)
        assert (await peer.next("pong"))["event_id"] == 7
        await peer.send("user_transcript", user_transcript="One gigabyte.", event_id=1)
        await peer.call_tool(1, "quiet", "get_customer_by_id", {"customer_id": "C7626"}, False)
        await peer.call_tool(1, "loud", "refuel_data", REFUEL)
        assert (await peer.next("client_tool_result"))["tool_call_id"] == "loud"
        await peer.write(1, "Done, goodbye.")
        await peer.play(1, faded(buzz(0.8)))
        await peer.send("agent_response_complete", event_id=1)
        await peer.wait(0.1)

    platform = ElevenLabs(record={"cost_fiat": 0.02}, refusals=[(429, {"detail": {"message": "Slow down."}})])
    options = {"caller_id": "+15550100", "fields": {"dynamic_variables": {"brand": "Acme"}}}
    log = call(platform, behave, tmp_path, options=options)
    [peer], [said], [speech] = platform.peers, log.utterances("agent"), log.of(Speech)
    assert (log.ended.reason, said.played, len(writes(log))) == ("agent_hung_up", "Done, goodbye.", 1)
    assert speech.end - speech.at == pytest.approx(ms(800), abs=ms(100))
    assert {len(peer.heard(frame)) for frame in peer.frames} == {160}
    assert peer.kinds().count("client_tool_result") == 1
    assert [each.text for each in log.of(Heard)] == ["One gigabyte."]
    assert [(wait.end, wait.cause) for wait in log.of(Waited)] == [(0, "rate_limit (0.01 s)")]
    assert [(used.model, used.cost) for used in log.of(Usage)] == [("elevenlabs", 0.02)]
    variables = peer.opening["dynamic_variables"]
    assert (variables["brand"], variables["from_number"]) == ("Acme", "+15550100")
    assert variables["voicebench_tools_url"].endswith(f"/calls/{variables['voicebench_call']}")


def test_an_elevenlabs_text_call_waits_for_the_whole_reply_and_reads_the_last_one(tmp_path):
    async def behave(peer):
        await peer.begin()
        await peer.write(1, "Hello.")
        await peer.send("agent_response_complete", event_id=1)
        await peer.next("user_message")
        await peer.write(2, "One moment.")
        await peer.call_tool(2, "t", "refuel_data", REFUEL)
        await peer.next("client_tool_result")
        await peer.write(2, "Done.")
        await peer.send("agent_response_complete", event_id=2)
        await peer.next("user_message")
        await peer.write(3, "Goodbye.")

    platform = ElevenLabs()
    log = call(platform, behave, tmp_path, ListBrain("Add a gigabyte.", "Thanks.", "Hello?"), spoken=False)
    assert [each.played for each in log.utterances("agent")] == ["Hello.", "One moment. Done.", "Goodbye."]
    assert (log.ended.reason, len(writes(log))) == ("agent_hung_up", 1)
    assert platform.peers[0].opening["conversation_config_override"] == {"conversation": {"text_only": True}}
    assert [(used.audio_seconds, used.cost) for used in log.of(Usage)] == [(0, None)]


def test_an_elevenlabs_text_call_needs_no_greeting_but_must_mark_the_end_of_a_reply(tmp_path, monkeypatch):
    async def behave(peer):
        await peer.begin()
        await peer.next("user_message")
        await peer.write(1, "One moment.")
        await peer.listen_on()

    monkeypatch.setattr(elevenlabs, "GREETING_SECONDS", 0.01)
    monkeypatch.setattr(elevenlabs, "COMPLETION_SECONDS", 0.01)
    with pytest.raises(RequestRefused, match="add agent_response_complete"):
        call(ElevenLabs(), behave, tmp_path, ListBrain("Hello?"), spoken=False)


def closing(code, reason):
    return lambda peer: peer.socket.close(code, reason)


@pytest.mark.parametrize(
    ("fail", "record", "named"),
    [
        (closing(1011, f"Crashed at {SIGNATURE}"), {}, "Crashed at ***"),
        (closing(1001, ""), {}, "broke the call off"),
        (closing(1002, "This request exceeds your quota limit."), {}, "exceeds your quota"),
        (
            closing(1000, ""),
            {"error": {"code": 1011, "reason": "All LLMs have failed"}},
            "All LLMs have failed",
        ),
        (lambda peer: peer.send("client_error", code=1011, error_name="tts", message=KEY), {}, "tts: ***"),
        (lambda peer: peer.send("queue_status", status="waiting"), {}, "concurrency limit"),
        (lambda peer: peer.socket.send('{"type": "ping"}'), {}, "malformed ping"),
        (lambda peer: peer.socket.send("<html>"), {}, "<html>"),
    ],
)
def test_a_failure_of_elevenlabs_leaves_the_call_unscored(tmp_path, fail, record, named):
    async def behave(peer):
        await peer.begin()
        await fail(peer)

    log = call(ElevenLabs(record=record), behave, tmp_path, spoken=False)
    assert log.ended.reason == "provider_error" and named in log.ended.detail
    assert "The agent" not in log.ended.detail


def test_elevenlabs_at_capacity_is_tried_again_and_a_refused_call_stops_the_run(tmp_path):
    reasons = ["Workspace has reached its maximum concurrent capacity", "Missing dynamic variables: brand"]
    with pytest.raises(RequestRefused, match="Missing dynamic variables: brand"):
        call(ElevenLabs(), lambda peer: peer.socket.close(1008, reasons.pop(0)), tmp_path, spoken=False)


def test_a_vapi_voice_call(tmp_path):
    async def behave(peer):
        await peer.transcribe("user", "One", "partial")
        await peer.transcribe("user", "One gigabyte.")
        asked = vapi_tool_calls("t", "refuel_data", REFUEL)
        await peer.send("tool-calls", **asked)
        message = {"message": check("vapi", "ServerMessageToolCalls", {"type": "tool-calls", **asked})}
        url = f"{peer.opening['assistantOverrides']['variableValues']['voicebench_tools_url']}/vapi"
        async with httpx2.AsyncClient(trust_env=False, verify=False) as http:
            for body in (
                message,
                message,
                {"message": {"type": "hang"}},
                {"message": {"type": "tool-calls"}},
            ):
                answers.append(await http.post(url, json=body))
        await peer.speak(faded(buzz(0.8)), "That is 1 GB.", "That is 1 GB")
        await peer.wait(0.1)
        await peer.send("transfer-update", destination={"type": "number", "number": "+15550199"})
        await peer.send("status-update", status="ended", endedReason="call.in-progress.error-transfer-failed")
        await peer.listen_on()

    answers, platform = (
        [],
        Vapi(record={"cost": 0.05}, refusals=[(400, {"message": "Over Concurrency Limit"})]),
    )
    log = call(platform, behave, tmp_path, options={"caller_id": "555-0100"})
    [peer], [said] = platform.peers, log.utterances("agent")
    assert (log.ended.reason, said.played, len(writes(log))) == ("transferred", "That is 1 GB.", 1)
    assert [each.tool for each in log.of(ToolRequested)] == ["refuel_data", "transfer_to_human_agents"]
    [result] = check("vapi", "ServerMessageResponseToolCalls", answers[0].json())["results"]
    assert (result["toolCallId"], result["result"]) == ("t", writes(log)[0].result)
    assert [answers[1].json(), answers[2].json()] == [answers[0].json(), {"results": []}]
    assert answers[3].status_code == 400
    assert [each.text for each in log.of(Heard)] == ["One gigabyte."]
    assert {len(peer.heard(frame)) for frame in peer.frames} == {320}
    assert peer.opening["customer"]["number"] == "555-0100"
    assert (peer.kinds(), platform.bodies(CONTROL)) == (["end-call"], [{"type": "end-call"}])
    assert [(used.model, used.cost) for used in log.of(Usage)] == [("vapi", 0.05)]


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ("assistant-ended-call", "agent_hung_up"),
        ("assistant-said-end-call-phrase", "agent_hung_up"),
        ("assistant-forwarded-call", "transferred"),
        ("pipeline-error-openai-429-exceeded-quota", "provider_error"),
        ("worker-shutdown", "provider_error"),
        (None, "provider_error"),
    ],
)
def test_vapi_is_asked_why_its_socket_closed(tmp_path, monkeypatch, given, reason):
    if given is None:
        monkeypatch.setattr("voicebench.connect.hosted.platform._RECORD_SECONDS", 0.1)
    platform = Vapi(record={"endedReason": given})
    log = call(platform, closing(1000, ""), tmp_path)
    assert log.ended.reason == reason
    assert reason == "transferred" or (given or "did not say why") in log.ended.detail
    assert len(platform.bodies(CONTROL)) == (given is None)


def test_a_vapi_call_whose_socket_never_opens_is_still_ended(tmp_path):
    platform = Vapi(socket_refusals=[(403, {}, f"No call {CALL_ID}")])
    log = call(platform, None, tmp_path)
    assert (log.ended.reason, platform.bodies(CONTROL)) == ("never_connected", [{"type": "end-call"}])


@pytest.mark.parametrize(
    ("platform", "named"),
    [
        (Vapi(refusals=[(401, {"message": f"Invalid Key {KEY}"})]), "Vapi answered 401: Invalid Key ***"),
        (Vapi(refusals=[(400, {"message": "Your Wallet Balance is 0."})]), "Wallet Balance"),
        (Vapi(refusals=[(200, [])]), "no JSON object"),
        (Vapi(created={"endedReason": "call.start.error-subscription-frozen"}), "subscription-frozen"),
        (ElevenLabs(refusals=[(503, "Down")] * 4), "ElevenLabs answered 503: Down"),
        (ElevenLabs(refusals=[(200, {})]), "malformed answer"),
    ],
)
def test_a_call_that_cannot_be_placed_names_the_platforms_message(tmp_path, platform, named):
    log = call(platform, None, tmp_path)
    assert log.ended.reason == "never_connected" and named in log.ended.detail


def test_a_vapi_chat_goes_on_from_its_last_turn_and_does_not_repeat_one_that_failed(tmp_path):
    def chat(request):
        if request["input"] == "Fail.":
            return None
        used = {"role": "tool", "tool_call_id": "t", "content": "Private."}
        return [
            {"role": "assistant", "content": "One moment."},
            used,
            {"role": "assistant", "content": "Done."},
        ]

    platform = Vapi(chat=chat, refusals=[(429, "Slow down.")])
    log = call(platform, None, tmp_path, ListBrain("Hello.", "Thanks.", "Fail."), spoken=False)
    assert [each.played for each in log.utterances("agent")] == ["One moment. Done."] * 2
    assert [body.get("previousChatId") for body in platform.bodies("POST /chat")] == [
        None,
        None,
        "chat2",
        "chat3",
    ]
    assert (log.ended.reason, [used.cost for used in log.of(Usage)]) == ("provider_error", [0.01] * 3)

    platform = Vapi(refusals=[(500, "Down.")])
    assert call(platform, None, tmp_path, ListBrain("Hello?"), spoken=False).ended.reason == "provider_error"
    assert len(platform.requests) == 1


def test_a_refused_request_stops_a_run_with_the_platforms_message(command, out):
    async def scene():
        refusal = (400, {"message": ["assistantId must be a UUID"], "error": "Bad Request"})
        async with Vapi(refusals=[refusal]).serving(None) as platform:
            flags = ["--agent", platform.agent, "--agent-base-url", platform.url, "--concurrency", 1]
            return await asyncio.to_thread(command, "run", "--domain", "telecom", "--out", out, *flags)

    status, _, said = asyncio.run(scene())
    assert status == 2 and "Vapi answered 400: assistantId must be a UUID." in said


@pytest.mark.parametrize(
    ("agent", "options", "unset", "complaint"),
    [
        ("elevenlabs:agent_1", {}, "ELEVENLABS_API_KEY", "Set ELEVENLABS_API_KEY"),
        ("elevenlabs:https://a.test/agent", {}, "", "expected the ID"),
        ("elevenlabs:agent_1", {"base_url": "ws://127.0.0.1"}, "", "--agent-base-url"),
        ("elevenlabs:agent_1", {"keys": "1"}, "", "--agent-keys does not apply"),
        ("vapi:a", {}, "", "Add --tools-bind PORT and --tools-url URL"),
    ],
)
def test_bad_settings_are_refused_before_any_contact(monkeypatch, agent, options, unset, complaint):
    if unset:
        monkeypatch.delenv(unset)
    with pytest.raises(InputError, match=complaint):
        parse_agent(agent).check(AgentOptions(**options), [True], None)


def test_a_request_that_reaches_the_tool_endpoint_clears_the_watch():
    async def call_tool(*request):
        return request

    watch = ToolWatch(Host("", [{"name": "refuel_data"}], 0, False, int, print, call_tool))
    assert watch.problem_with("refuel_data") and not watch.problem_with("weather")
    assert asyncio.run(watch.host.call_tool("t", "refuel_data", {})) == ("t", "refuel_data", {})
    assert watch.problem_with("refuel_data") is None
