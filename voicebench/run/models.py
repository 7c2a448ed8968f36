"""The models that a run uses besides the agent: the caller's brain and voice, the reader and the judge."""

from collections.abc import Callable
from functools import partial

from voicebench.annotate.judge import Judge
from voicebench.caller.brain import Brain, CallerContext
from voicebench.caller.callers import caller_model
from voicebench.caller.chat import ChatBrain
from voicebench.caller.scripted import ScriptedBrain
from voicebench.errors import InputError, unknown
from voicebench.llm.client import Client, raise_any_refusal
from voicebench.llm.endpoint import CHAT, chat_model, endpoint_for
from voicebench.llm.fields import ExtraFields
from voicebench.run.grading import ReaderChoice
from voicebench.run.settings import Settings
from voicebench.score.card import RULES
from voicebench.speech.services import SpeechService, speech_service


class Models:
    """Making one checks every key and setting, and contacts nothing."""

    def __init__(self, settings: Settings) -> None:
        self._caller = _caller_client(settings)
        self.make_brain: Callable[[CallerContext], Brain] = (
            partial(ChatBrain, self._caller) if self._caller else ScriptedBrain
        )
        self.speech = _speech_service(settings)
        self.reader = reader_named(settings.reader, settings.reader_base_url, settings.reader_fields)
        self.judge = judge_named(settings.judge, settings.judge_base_url, settings.judge_fields)

    @property
    def names(self) -> list[str]:
        users = (*self._clients(), self.speech)
        return [user.endpoint.model for user in users if user]

    async def start(self) -> None:
        for client in self._clients():
            await client.start()

    async def close(self) -> None:
        for client in self._clients():
            await client.close()

    def raise_any_refusal(self) -> None:
        raise_any_refusal(*self._clients())

    def _clients(self) -> list[Client]:
        clients = (self._caller, self.reader.client, self.judge.client if self.judge else None)
        return [client for client in clients if client]


def reader_named(reader: str | None, base_url: str | None, fields: ExtraFields | None = None) -> ReaderChoice:
    if reader is None or reader == RULES:
        _refuse("--reader-base-url", base_url, "--reader chat:MODEL")
        _refuse("--reader-fields", fields, "--reader chat:MODEL")
        return ReaderChoice()
    if (model := chat_model(reader)) is None:
        raise unknown("reader", reader, [RULES, "chat:MODEL", "responses:MODEL"])
    endpoint = endpoint_for("reader", model, base_url, fields=fields)
    return ReaderChoice(endpoint.label, client=Client(endpoint))


def judge_named(model: str | None, base_url: str | None, fields: ExtraFields | None = None) -> Judge | None:
    if model is None:
        _refuse("--judge-base-url", base_url, "--judge MODEL")
        _refuse("--judge-fields", fields, "--judge MODEL")
        return None
    return Judge(Client(endpoint_for("judge", model.removeprefix(CHAT), base_url, fields=fields)))


def _caller_client(settings: Settings) -> Client | None:
    base_url, temperature = settings.caller_base_url, settings.caller_temperature
    if model := caller_model(settings.caller):
        return Client(endpoint_for("caller", model, base_url, temperature, fields=settings.caller_fields))
    _refuse("--caller-base-url", base_url, "--caller chat:MODEL")
    _refuse("--caller-fields", settings.caller_fields, "--caller chat:MODEL")
    _refuse("--caller-temperature", temperature, "--caller chat:MODEL")
    return None


def _speech_service(settings: Settings) -> SpeechService | None:
    if settings.caller_voice is None:
        _refuse("--caller-voice-base-url", settings.caller_voice_base_url, "--caller-voice")
        _refuse("--caller-voice-fields", settings.caller_voice_fields, "--caller-voice")
        return None
    return speech_service(settings.caller_voice, settings.caller_voice_base_url, settings.caller_voice_fields)


def _refuse(flag: str, value: object, needed: str) -> None:
    if value is not None:
        raise InputError(f"{flag} applies only with {needed}.")
