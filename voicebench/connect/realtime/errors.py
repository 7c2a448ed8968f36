"""Errors as OpenAI's Realtime and Live servers report them, and who is blamed for each."""

from dataclasses import dataclass
from typing import Self

from voicebench.connect.link import CallOver
from voicebench.connect.websocket.json_socket import LONGEST_WAIT, Busy, Message, SocketEndpoint
from voicebench.connect.websocket.session import ProtocolSession
from voicebench.llm.backoff import Backoff, delay_in_text
from voicebench.log.events import Fault, Party, Waited
from voicebench.log.time import Samples

_FINAL = {"insufficient_quota", "session_expired", "invalid_api_key", "model_not_found"}
_MODEL_FAULTS = {"content_filter", "context_length_exceeded"}
_OUTAGES = {"server_error", "internal_error", "service_unavailable", "server_is_overloaded"}


@dataclass(frozen=True, slots=True)
class ServerError:
    names: frozenset[str]  # its code and its type
    text: str
    param: str
    from_provider: bool

    @classmethod
    def read(cls, error: object, endpoint: SocketEndpoint) -> Self:
        fields: Message = error if isinstance(error, dict) else {"message": error}
        names = frozenset(str(fields[key]) for key in ("code", "type") if fields.get(key))
        message = fields.get("message") or ", ".join(sorted(names)) or "no cause given"
        text = endpoint.redactor.redact(str(message))
        return cls(names, text[:300], str(fields.get("param") or ""), endpoint.is_provider)

    def as_busy(self, *, reply_lost: bool = False) -> Busy | None:
        """A `Busy` if a retry may help. An agent's own `server_error` is its fault, not an outage.

        An error that cost us a reply counts as a provider's outage, unless it is a known fault of the model.
        """
        outage = self.names & _OUTAGES or (reply_lost and not self.names & _MODEL_FAULTS)
        limited = any("rate_limit" in name for name in self.names)
        if not self.names & _FINAL and (limited or (self.from_provider and outage)):
            return Busy(self.text, delay_in_text(self.text))
        return None

    def as_refusal(self) -> CallOver:
        return self.as_busy() or CallOver("never_connected", f"The session was refused: {self.text}")

    def as_fault(self) -> Fault:
        """Raises `CallOver` if the provider will serve no more."""
        if self.from_provider and self.names & _FINAL:
            raise CallOver("provider_error", self.text)
        party: Party = "provider" if self.from_provider else "agent"
        return Fault(at=0, party=party, detail=f"The {party} reported: {self.text}")


class Stall:
    """The wait between a response that the server was too busy for and the next try."""

    def __init__(self, session: ProtocolSession, *, spoken: bool) -> None:
        self._session, self._spoken = session, spoken
        self._backoff: Backoff | None = None
        self._waiting: tuple[Samples, str] | None = None

    def __bool__(self) -> bool:
        return self._waiting is not None

    def begin(self, busy: Busy, since: Samples) -> None:
        if self._waiting:
            return  # one failure can be reported twice
        host = self._session.host
        self._backoff = self._backoff or Backoff(host.stall_seconds if self._spoken else LONGEST_WAIT)
        self._session.retry_delay = busy.retry_delay(self._backoff)
        self._waiting = since, busy.detail

    def end(self) -> list[Waited]:
        waiting, self._waiting = self._waiting, None
        if waiting is None:
            return []
        return [Waited(at=waiting[0], side="agent", end=self._session.host.now(), cause=waiting[1])]

    def succeeded(self) -> None:
        self._backoff = None
