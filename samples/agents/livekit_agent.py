"""A LiveKit `AgentSession` that needs no key and no server. It sells data to telecom callers.

    voicebench run --domain telecom --tasks data-refuel --audio telephone \
        --agent livekit-session:samples/agents/livekit_agent.py:make_session

Your own agent keeps its speech services and its model. All that it needs is a `make_session`.
"""

import asyncio

from data_seller import GREETING, asks_again, conversation
from livekit import rtc
from livekit.agents import DEFAULT_API_CONNECT_OPTIONS, Agent, AgentSession, inference, llm, stt, tts, utils
from livekit.agents.types import TimedString

from voicebench.kit import AGENT_VOICE, RATE, from_pcm16, recognise, resample, synthesise, to_pcm16


class Recogniser(stt.STT):
    def __init__(self):
        super().__init__(capabilities=stt.STTCapabilities(streaming=False, interim_results=False))

    async def _recognize_impl(self, buffer, **_):
        frame = rtc.combine_audio_frames(buffer)
        audio = resample(from_pcm16(bytes(frame.data)), frame.sample_rate, RATE)
        heard = stt.SpeechData(language="en", text=(await asyncio.to_thread(recognise, audio)).text)
        return stt.SpeechEvent(stt.SpeechEventType.FINAL_TRANSCRIPT, alternatives=[heard])


class Synthesiser(tts.TTS):
    def __init__(self):
        capabilities = tts.TTSCapabilities(streaming=True, aligned_transcript=True)
        super().__init__(capabilities=capabilities, sample_rate=RATE, num_channels=1)

    def synthesize(self, text, *, conn_options=DEFAULT_API_CONNECT_OPTIONS):
        return self._synthesize_with_stream(text, conn_options=conn_options)

    def stream(self, *, conn_options=DEFAULT_API_CONNECT_OPTIONS):
        return SynthesiserStream(tts=self, conn_options=conn_options)


class SynthesiserStream(tts.SynthesizeStream):
    async def _run(self, output):
        output.initialize(
            request_id=utils.shortuuid(), sample_rate=RATE, num_channels=1, mime_type="audio/pcm", stream=True
        )
        text = "".join([piece async for piece in self._input_ch if isinstance(piece, str)])
        self._mark_started()
        spoken = await asyncio.to_thread(synthesise, text, AGENT_VOICE)
        output.start_segment(segment_id=utils.shortuuid())
        for word in spoken.words:
            output.push_timed_transcript(TimedString(f"{word.text} ", word.start / RATE, word.end / RATE))
        output.push(to_pcm16(spoken.audio))
        output.end_segment()


class Rules(llm.LLM):
    """Stands where a language model would."""

    def __init__(self, tools_url):
        super().__init__()
        self._conversation, self._said, self._turn = conversation(tools_url), None, asyncio.Lock()

    def chat(self, *, chat_ctx, tools=None, conn_options=DEFAULT_API_CONNECT_OPTIONS, **_):
        return RulesStream(self, chat_ctx=chat_ctx, tools=tools or [], conn_options=conn_options)

    async def answer(self, messages):
        heard, was_cut = "", False
        for message in messages:
            if message.role == "assistant":
                heard, was_cut = "", message.interrupted
            elif message.role == "user":
                heard += f" {message.text_content}"
        async with self._turn:
            if not (self._said and asks_again(heard, was_cut=was_cut)):
                self._said = await self._conversation.asend(heard if self._said else None)
            return self._said


class RulesStream(llm.LLMStream):
    async def _run(self):
        # LiveKit cancels a reply that is interrupted, which would end the conversation's generator.
        text = await asyncio.shield(self._llm.answer(self.chat_ctx.messages()))
        delta = llm.ChoiceDelta(role="assistant", content=text)
        self._event_ch.send_nowait(llm.ChatChunk(id=utils.shortuuid(), delta=delta))


class Seller(Agent):
    async def on_enter(self):
        self.session.generate_reply()


def make_session(call):
    speech = {}
    if call.spoken:
        recognise(synthesise(GREETING, AGENT_VOICE).audio)  # loads both models before the call starts
        vad = inference.VAD(min_silence_duration=0.8)  # Silero, on this machine
        speech = {"vad": vad, "stt": Recogniser(), "tts": Synthesiser()}
    session = AgentSession(
        llm=Rules(call.tools_url),
        use_tts_aligned_transcript=True,
        # The rules act on what they hear, so they must not be asked before the turn is over.
        turn_handling={"turn_detection": "vad", "preemptive_generation": {"enabled": False}},
        aec_warmup_duration=None,
        **speech,
    )
    return session, Seller(instructions=call.policy, tools=call.tools)
