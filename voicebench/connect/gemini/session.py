"""The Gemini Live protocol, from the client's side."""

import re
import time
from collections import deque

from voicebench.audio.codecs import Resampler
from voicebench.audio.frames import Audio
from voicebench.connect.gemini.setup import camel_keys, setup_for
from voicebench.connect.link import (
    AgentEvent,
    AudioSent,
    CallOver,
    Cleared,
    ItemDone,
    ToolCalled,
    ToolWithdrawn,
    TranscriptSent,
)
from voicebench.connect.options import AgentOptions
from voicebench.connect.websocket.hosted import GREETING_CUE, ModelSession, refused
from voicebench.connect.websocket.json_socket import Busy, JsonSocket, Message, SocketEndpoint
from voicebench.connect.websocket.session import (
    PcmStream,
    count_of,
    expect,
    pcm_base64,
    text_of,
)
from voicebench.llm.backoff import delay_in_text
from voicebench.log.events import Fault, Heard, HearingUnknown, Usage
from voicebench.log.time import FRAME, RATE, Samples, ms
from voicebench.world.world import ToolResult

_INPUT_RATE = 16_000
_PASSING_TROUBLE = re.compile(r"exhausted|quota|rate limit|overloaded|unavailable|try again", re.IGNORECASE)
_LATEST_TRANSCRIPT = ms(1000)  # after the end of its turn
_MOST_RESENT = 30 * RATE // FRAME
_MOST_DROPS = 3  # with no word from the model between them
_MALFORMED_REQUEST = 1007  # a close code
_ASKS_TO_THINK = re.compile(r"thinking level must be|BLOCKING function calls are not", re.IGNORECASE)
_TRAILING_SECONDS = 1  # for the rest of a turn to follow its tool call, or its transcript its end
# Any other reason for a turn's end is the provider's filter, or its failure to generate.
_PLAIN_ENDS = (None, "TURN_COMPLETE_REASON_UNSPECIFIED", "NEED_MORE_INPUT")
_MODEL_FAULTS = ("MALFORMED_FUNCTION_CALL", "RESPONSE_REJECTED")


class GeminiSession(ModelSession):
    """Current Live models answer only in audio, so a text call reads their transcript of it.

    The turn that calls a tool may run on, or may wait for the result. In text, results are therefore held
    until that turn ends or falls quiet, so that its last words are not taken for the answer to them.
    """

    def __init__(
        self, endpoint: SocketEndpoint, model: str, options: AgentOptions, *, spoken: bool = True
    ) -> None:
        super().__init__(endpoint)
        self._model, self._options, self._spoken = model, options, spoken
        self._thinks = "thinking" in model
        self._to_agent = Resampler(RATE, _INPUT_RATE)
        self._audio = PcmStream()
        self._turn = 1
        self._turn_begun = self._interrupted = self._in_progress = False
        self._calling_turn_open = self._words_due = self._turn_has_words = False
        self._results_held: list[Message] = []
        self._late_text_until: Samples = -1
        self._heard = ""
        self._untranscribed_at: Samples | None = None  # the model then began to answer speech
        self._transcribed = False
        self._calls_seen: set[str] = set()
        self._calls_open: dict[str, Message] = {}  # the fields that name each in its response
        self._handle: str | None = None
        self._unsaved_input: deque[Message] = deque(maxlen=_MOST_RESENT)
        self._unsaved_speech = self._unsaved_call = self._going_away = False
        self._drops = 0

    @property
    def owes_reply(self) -> bool:
        return (self.agents_move or self._turn_begun) and not self._calls_open

    async def handshake(self, socket: JsonSocket) -> None:
        setup = setup_for(self._model, self._options, self.host, thinks=self._thinks, handle=self._handle)
        socket.send({"setup": setup})
        try:
            await expect(socket, "setupComplete", lambda message: "setupComplete" in camel_keys(message))
        except CallOver as over:
            if not self._thinks and _ASKS_TO_THINK.search(over.detail):
                self._thinks = True
                raise Busy(over.detail, 0) from over
            code, reason = socket.closed_with
            if code == _MALFORMED_REQUEST and "API key" not in reason:
                raise refused(reason) from over
            if _PASSING_TROUBLE.search(over.detail):
                raise Busy(over.detail, delay_in_text(over.detail)) from over
            raise
        self._going_away = False
        self.outbox[:] = self._unsaved_input

    def ask_for_response(self) -> None:
        self.say(GREETING_CUE)

    def say(self, text: str) -> None:
        self.agents_move, self._late_text_until, self.quiet_at = True, -1, None
        self._words_due = False
        self._send_input({"text": text})

    def hear(self, frame: Audio) -> None:
        data = pcm_base64(self._to_agent.push(frame))
        self._send_input({"audio": {"data": data, "mimeType": f"audio/pcm;rate={_INPUT_RATE}"}})

    def answer_call(self, call: str, result: ToolResult) -> None:
        if names := self._calls_open.pop(call, None):
            response = names | {"response": {"output" if result.ok else "error": result.text}}
            self._results_held.append({"toolResponse": {"functionResponses": [response]}})
            self.agents_move, self._late_text_until = True, -1
            if self._spoken or not self._calling_turn_open:
                self._send_results()
            else:
                self._wait(_TRAILING_SECONDS)

    def fell_quiet(self) -> None:
        self.agents_move = bool(self._results_held)
        self._send_results()

    def socket_lost(self, over: CallOver) -> None:
        over = self._blamed(over)
        if over.reason != "provider_error":
            raise over
        self._drops += 1
        # A model that forgot a tool call would make it again, and be blamed for the second write.
        if not self._handle or self._unsaved_call or self._turn_begun or self._drops > _MOST_DROPS:
            raise over
        self.wants_new_socket = True

    def hang_up(self) -> list[AgentEvent]:
        return self._take_heard()

    def _wait(self, seconds: float) -> None:
        self.quiet_at = time.monotonic() + seconds

    def _send_results(self) -> None:
        self._words_due |= bool(self._results_held)
        self.outbox += self._results_held
        self._results_held, self.quiet_at = [], None

    def _send_input(self, content: Message) -> None:
        self.outbox.append({"realtimeInput": content})
        self._unsaved_input.append({"realtimeInput": content})

    def _translate(self, message: Message) -> list[AgentEvent]:
        message = camel_keys(message)
        events = self._content(message.get("serverContent") or {})
        for call in (message.get("toolCall") or {}).get("functionCalls") or ():
            events += self._call(call)
        for call in (message.get("toolCallCancellation") or {}).get("ids") or ():
            self._calls_open.pop(text_of(call), None)
            self._calls_seen.add(call)
            events.append(ToolWithdrawn(call))
        if usage := message.get("usageMetadata"):
            events.append(_usage(usage, self._model))
        update = message.get("sessionResumptionUpdate") or {}
        if update.get("resumable") and update.get("newHandle"):
            self._handle = text_of(update["newHandle"])
            self._unsaved_speech = self._unsaved_call = False
            if not self.agents_move:
                self._unsaved_input.clear()
        self._going_away |= "goAway" in message
        busy = self._turn_begun or self._calls_open or self._results_held
        unsaved = self._unsaved_speech or self._unsaved_call or busy
        self.wants_new_socket = bool(self._going_away and self._handle and not unsaved)
        return events

    def _content(self, content: Message) -> list[AgentEvent]:
        events: list[AgentEvent] = []
        if heard := content.get("inputTranscription"):
            self._heard += text_of(heard.get("text") or "")
            self._transcribed |= bool(self._heard.strip())
            events += self._take_heard() if heard.get("finished") else []
        if content.get("interrupted"):
            self._interrupted = self._turn_begun or self._interrupted
            events.append(Cleared())
        for part in (content.get("modelTurn") or {}).get("parts") or ():
            events += self._part(part)
        if text := (content.get("outputTranscription") or {}).get("text"):
            events += self._transcript(text_of(text))
        if content.get("generationComplete") and not self._interrupted:
            events.append(ItemDone(self._item(self._turn)))
        status = content.get("interactionStatus")
        # A model that thinks on after its turn may fall idle without another.
        if content.get("turnComplete") or (self._in_progress and status not in (None, "IN_PROGRESS")):
            self._in_progress = status == "IN_PROGRESS"
            events += self._complete_turn(content.get("turnCompleteReason"))
        elif content.get("waitingForInput") and not self._spoken and self.quiet_at is None:
            self._wait(self.host.stall_seconds)
        return events

    def _complete_turn(self, reason: object) -> list[AgentEvent]:
        if reason not in (*_PLAIN_ENDS, *_MODEL_FAULTS):
            # The protocol has no way to ask for the reply again.
            raise CallOver("provider_error", f"The provider stopped a reply: {text_of(reason)[:80]}.")
        transcript_due = self._turn_begun and not self._turn_has_words
        interrupted = self._interrupted  # by speech whose transcript belongs to the next turn
        events = self._end_turn()
        if reason in _MODEL_FAULTS:
            events.append(Fault(at=0, party="agent", detail=f"The model's turn ended with {reason}."))
            self._words_due = False
        if self._untranscribed_at is not None and not self._transcribed:
            events.append(HearingUnknown(at=0, start=self._untranscribed_at, end=self._untranscribed_at))
        self._untranscribed_at, self._calling_turn_open = None, False
        self._transcribed &= interrupted

        self.agents_move = True
        if self._results_held or self._in_progress:
            self._send_results()
        elif self._spoken or not (self._words_due or transcript_due):
            self.agents_move = False
        elif self._words_due:  # this may be the late end of the turn that called the tool
            self._late_text_until = -1
            self._wait(self.host.stall_seconds)
        else:
            self._wait(_TRAILING_SECONDS)
        return events

    def _part(self, part: Message) -> list[AgentEvent]:
        # A call with no id is skipped, since it cannot be matched with its duplicate in `toolCall`.
        if (part.get("functionCall") or {}).get("id"):
            return self._call(part["functionCall"])
        if self._interrupted or not (part.get("inlineData") or {}).get("data"):
            return []
        return [
            *self._begin_turn(),
            AudioSent(self._item(self._turn), self._audio.push(part["inlineData"]["data"])),
        ]

    def _transcript(self, text: str) -> list[AgentEvent]:
        if self._interrupted:
            return []
        if not self._turn_begun and self.host.now() <= self._late_text_until:
            return [TranscriptSent(self._item(self._turn - 1), text)]
        self._turn_has_words, self._words_due = True, False
        return [*self._begin_turn(), TranscriptSent(self._item(self._turn), text)]

    def _call(self, call: Message) -> list[AgentEvent]:
        name = text_of(call.get("id") or f"unnamed-{len(self._calls_seen)}")
        if name in self._calls_seen:
            return []
        self._calls_seen.add(name)
        self._calls_open[name] = {key: call[key] for key in ("id", "name") if call.get(key)}
        self._note_answer()
        events = [*self._end_turn(), ToolCalled(name, text_of(call["name"]), call.get("args") or {})]
        self._unsaved_call, self._calling_turn_open, self.agents_move = True, True, False
        return events

    def _begin_turn(self) -> list[AgentEvent]:
        self._unsaved_input.clear()  # it has been answered
        self._unsaved_speech, self._drops, self.quiet_at = True, 0, None
        if self._results_held:
            self._wait(_TRAILING_SECONDS)
        self._note_answer()
        begun, self._turn_begun = self._turn_begun, True
        return [] if begun else self._take_heard()

    def _note_answer(self) -> None:
        """Output that nothing of ours asked for answers the caller's speech, so a transcript is due."""
        if self._spoken and not (
            self.agents_move or self._turn_begun or self._calling_turn_open or self._calls_open
        ):
            self._untranscribed_at = self.host.now()

    def _end_turn(self) -> list[AgentEvent]:
        events = self._take_heard()
        if self._turn_begun:
            events.append(ItemDone(self._item(self._turn), not self._interrupted))
            self._late_text_until = -1 if self._interrupted else self.host.now() + _LATEST_TRANSCRIPT
            self._turn += 1
        self._turn_begun = self._interrupted = self._turn_has_words = False
        self._audio = PcmStream()
        return events

    def _take_heard(self) -> list[AgentEvent]:
        heard, self._heard = self._heard.strip(), ""
        return [Heard(at=0, listener="agent", text=heard)] if heard else []

    @staticmethod
    def _item(turn: int) -> str:
        return f"turn{turn}"


def _usage(usage: Message, model: str) -> Usage:
    def count(key: str) -> int:
        return count_of(usage.get(key))

    def audio(key: str) -> int:
        return sum(
            count_of(part.get("tokenCount"))
            for part in usage.get(key) or ()
            if part.get("modality") == "AUDIO"
        )

    heard, cached, spoken = map(audio, ("promptTokensDetails", "cacheTokensDetails", "responseTokensDetails"))
    return Usage(
        at=0,
        role="agent",
        model=model,
        input_tokens=max(0, count("promptTokenCount") + count("toolUsePromptTokenCount") - heard),
        cached_tokens=max(0, count("cachedContentTokenCount") - cached),
        output_tokens=max(0, count("responseTokenCount") + count("thoughtsTokenCount") - spoken),
        input_audio_tokens=heard,
        cached_audio_tokens=cached,
        output_audio_tokens=spoken,
    )
