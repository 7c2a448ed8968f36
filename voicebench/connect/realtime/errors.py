"""Errors as OpenAI's Realtime and Live servers report them, and who is blamed for each."""

from dataclasses import dataclass
from typing import Self

from voicebench.connect.link import CallOver
from voicebench.connect.websocket.hosted import refused
from voicebench.connect.websocket.json_socket import LONGEST_WAIT, Busy, Message, SocketEndpoint
from voicebench.connect.websocket.session import ProtocolSession
from voicebench.llm.backoff import Backoff, delay_in_text
from voicebench.log.events import Fault, Party, Waited
from voicebench.log.time import Samples

_FINAL = {"insufficient_quota", "session_expired", "invalid_api_key", "model_not_found"}
_MODEL_FAULTS = {"context_length_exceeded", "max_output_tokens"}
_FILTERS = {"content_filter", "content_policy_violation", "invalid_prompt"}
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
        text = str(message)
        return cls(names, text[:300], str(fields.get("param") or ""), endpoint.is_provider)

    @classmethod
    def of_incomplete(cls, details: object, endpoint: SocketEndpoint) -> Self:
        reason = details.get("reason") if isinstance(details, dict) else None
        return cls.read(
            {"code": reason, "message": f"A reply was cut short ({reason or 'no cause given'})."}, endpoint
        )

    @property
    def is_filter(self) -> bool:
        return self.from_provider and bool(self.names & _FILTERS)

    @property
    def _is_rate_limit(self) -> bool:
        return any("rate_limit" in name for name in self.names)

    @property
    def _is_our_request(self) -> bool:
        other_cause = self.names & (_FINAL | _MODEL_FAULTS | _FILTERS | _OUTAGES) or self._is_rate_limit
        return self.from_provider and "invalid_request_error" in self.names and not other_cause

    def as_busy(self, *, reply_lost: bool = False) -> Busy | None:
        """A `Busy` if a retry may help. An agent's own `server_error` is its fault, not an outage.

        An error that cost us a reply counts as a provider's outage, unless it is a known fault of the model.
        Raises `CallOver` if the reply was lost because our request was malformed.
        """
        if reply_lost and self._is_our_request:
            raise refused(self.text)
        outage = self.names & _OUTAGES or (reply_lost and not self.names & _MODEL_FAULTS)
        if not self.names & _FINAL and (self._is_rate_limit or (self.from_provider and outage)):
            return Busy(self.text, delay_in_text(self.text))
        return None

    def as_refusal(self) -> CallOver:
        if self._is_our_request:
            return refused(self.text)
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

    def handle(self, error: ServerError, since: Samples | None, *, reply_lost: bool) -> list[Fault]:
        """Begins a wait if a retry may help. Returns any note for the log."""
        busy = error.as_busy(reply_lost=reply_lost)
        if busy:
            self._begin(busy, since or self._session.host.now())
        return [] if busy and not error.is_filter else [error.as_fault()]

    def _begin(self, busy: Busy, since: Samples) -> None:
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
