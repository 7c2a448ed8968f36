"""Requests and their responses (RFC 3261, section 17).

aiosipua's own user agent neither repeats a request on UDP nor acknowledges a rejection.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from aiosipua import SipMessage, SipRequest, SipResponse

from voicebench.connect.sip.sockets import SignallingSocket

_T1, _T2 = 0.5, 4.0
_ANSWERS_KEPT = 64


@dataclass
class ClientTransaction:
    request: SipRequest
    provisional: list[SipResponse] = field(default_factory=list)
    final: SipResponse | None = None
    done: asyncio.Event = field(default_factory=asyncio.Event)
    ack: SipRequest | None = None


class Transactions:
    def __init__(
        self,
        socket: SignallingSocket,
        on_request: Callable[[SipRequest], None],
        on_answer: Callable[[SipRequest, SipResponse], SipRequest],
    ) -> None:
        """`on_request` must `respond`. `on_answer` gets an INVITE and its 2xx, and returns the ACK."""
        self._socket, self._on_request, self._on_answer = socket, on_request, on_answer
        self._sent: dict[tuple[object, ...], ClientTransaction] = {}
        self._answers: dict[tuple[object, ...], SipResponse] = {}

    def begin(self, request: SipRequest) -> ClientTransaction:
        transaction = self._sent[_key(request)] = ClientTransaction(request)
        self._socket.send(request)
        return transaction

    async def final_response(self, transaction: ClientTransaction) -> SipResponse:
        """Waits for ever, and on UDP repeats the request meanwhile."""
        interval = _T1
        while transaction.final is None:
            try:
                await asyncio.wait_for(transaction.done.wait(), interval)
            except TimeoutError:
                is_ringing = transaction.provisional and transaction.request.method == "INVITE"
                if not (self._socket.tcp or is_ringing):
                    self._socket.send(transaction.request)
                interval = min(2 * interval, _T2)
        return transaction.final

    def respond(self, request: SipRequest, response: SipResponse) -> None:
        self._answers[_key(request)] = response
        if len(self._answers) > _ANSWERS_KEPT:
            del self._answers[next(iter(self._answers))]
        self._socket.send(response)

    async def read(self) -> None:
        """Runs until the socket fails."""
        while True:
            message = await self._socket.receive()
            try:
                key = _key(message)
            except ValueError:
                continue
            if isinstance(message, SipResponse):
                if transaction := self._sent.get(key):
                    self._take(transaction, message)
            elif key in self._answers:  # our answer was lost
                self._socket.send(self._answers[key])
            else:
                self._on_request(message)

    def _take(self, transaction: ClientTransaction, response: SipResponse) -> None:
        request = transaction.request
        if response.status_code < 200:
            transaction.provisional.append(response)
            return
        if transaction.final is None:
            transaction.final = response
            transaction.done.set()
            if request.method == "INVITE":
                is_answered = response.status_code < 300
                transaction.ack = (
                    self._on_answer(request, response) if is_answered else sequel(request, "ACK", response)
                )
        if transaction.ack:
            self._socket.send(transaction.ack)


def sequel(invite: SipRequest, method: str, response: SipResponse | None = None) -> SipRequest:
    """A CANCEL, or the ACK of a rejection. Both belong to the INVITE's own transaction."""
    request = SipRequest(method=method, uri=invite.uri)
    for name in ("Via", "From", "To", "Call-ID", "Max-Forwards", "Route"):
        for value in (response if response and name == "To" else invite).get_header_values(name):
            request.add_header(name, value)
    assert invite.cseq
    request.set_header("CSeq", f"{invite.cseq.seq} {method}")
    return request


def _key(message: SipMessage) -> tuple[object, ...]:
    if not (message.via and message.cseq and message.from_addr and message.to_addr):
        raise ValueError("a header that every message needs is missing")
    return message.call_id, message.via[0].branch, message.cseq.seq, message.cseq.method
