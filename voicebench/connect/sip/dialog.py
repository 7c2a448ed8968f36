"""One outgoing call's signalling. Every request goes to the named host, as to an outbound proxy."""

import asyncio
import re
import secrets
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeAlias
from urllib.parse import quote

from aiosipua import Dialog, DialogState, SipMessage, SipRequest, SipResponse, create_dialog_from_request
from aiosipua.dialog import dialog_matches
from aiosipua.utils import bracket_ipv6, generate_tag

from voicebench.connect.link import CallOver, Ended, Transferred
from voicebench.connect.sip.digest import CREDENTIAL_HEADERS, DigestLogin
from voicebench.connect.sip.rtp import RtpStream
from voicebench.connect.sip.sdp import Negotiation, peer_media
from voicebench.connect.sip.settings import PASSWORD_VARIABLE, USER_VARIABLE, SipSettings
from voicebench.connect.sip.sockets import SignallingSocket, cause_of
from voicebench.connect.sip.transactions import ClientTransaction, Transactions, sequel
from voicebench.redaction import remember

Ending: TypeAlias = Ended | Transferred

_ALLOW = "INVITE, ACK, BYE, CANCEL, OPTIONS, UPDATE, REFER, NOTIFY, INFO"
_REPLY_SECONDS, _KEEP_ALIVE_SECONDS = 4, 25
_LONGEST_QUOTE = 120
# Q.850 causes: no circuit, network out of order, temporary failure, congestion, and a timer's expiry.
_NETWORK_FAILURE = re.compile(r"Q\.850\s*;\s*cause\s*=\s*(?:34|38|41|42|44|47|102)\b", re.IGNORECASE)


class SipDialog:
    def __init__(
        self,
        settings: SipSettings,
        socket: SignallingSocket,
        stream: RtpStream,
        caller_id: str | None,
        on_end: Callable[[Ending], None],
    ) -> None:
        self._settings, self._socket, self._stream, self._on_end = settings, socket, stream, on_end
        self._address = settings.advertise or socket.address
        self._negotiation = Negotiation(self._address, stream.port)
        self._transactions = Transactions(socket, self._serve, self._confirm)
        remember(keys=[settings.password or ""])
        user = _as_user(caller_id) if caller_id else quote(settings.user or "voicebench", safe="+")
        self._contact = f"<sip:{user}@{bracket_ipv6(self._address)}:{socket.port}"
        self._contact += ";transport=tcp>" if socket.tcp else ">"
        self.call_id = secrets.token_hex(16)
        self._dialog = Dialog(
            call_id=self.call_id,
            local_tag=generate_tag(),
            local_uri=f"sip:{user}@{bracket_ipv6(settings.host)}",
            remote_uri=settings.uri.partition(";")[0],
            remote_target=settings.uri,
        )
        self._identity = {"P-Asserted-Identity": f"<{self._dialog.local_uri}>"} if caller_id else {}
        self._invite: ClientTransaction | None = None
        self._sdp_fault = ""
        self._notifying: asyncio.Task[None] | None = None
        self._tasks: list[asyncio.Task[None]] = []
        self._reader = self._spawn(self._transactions.read())

    async def dial(self, headers: dict[str, str], ring_seconds: float) -> None:
        """Returns once the call is answered, and the stream knows its peer."""
        headers = {"Allow": _ALLOW, "Content-Type": "application/sdp", **self._identity, **headers}
        inviting = self._spawn(self._ask("INVITE", headers, self._negotiation.offer()))
        await asyncio.wait(
            [inviting, self._reader], timeout=ring_seconds, return_when=asyncio.FIRST_COMPLETED
        )
        invite = self._invite
        if invite is None or invite.final is None:
            inviting.cancel()
            self._raise_failure()
            last = invite and invite.provisional and self._status(invite.provisional[-1])
            detail = (
                f"Nobody answered {self._settings.uri}" if last else f"{self._settings.peer} sent no reply"
            )
            raise CallOver(
                "never_connected", f"{detail} in {ring_seconds:g} s{f' ({last})' if last else ''}."
            )
        if invite.final.status_code >= 300:
            raise CallOver("never_connected", self._rejection(invite.final))
        if self._sdp_fault:
            raise CallOver("never_connected", f"The answer's SDP cannot be used: {self._sdp_fault}.")
        self._spawn(self._keep_alive())

    def check(self) -> None:
        """Raises if the signalling broke while the call was up."""
        if self._dialog.state == DialogState.CONFIRMED and not self._notifying:
            try:
                self._raise_failure()
            except OSError as error:
                detail = f"The connection to {self._settings.peer} was lost with no BYE: {cause_of(error)}."
                raise CallOver("provider_error", detail) from error

    async def close(self) -> None:
        leaving = self._spawn(self._hang_up())
        try:
            await asyncio.wait(
                [leaving, self._reader], timeout=_REPLY_SECONDS, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _hang_up(self) -> None:
        if (invite := self._invite) and invite.provisional and not invite.final:
            cancel = self._transactions.begin(sequel(invite.request, "CANCEL"))
            await self._transactions.final_response(cancel)
            await invite.done.wait()  # an answer may have crossed the CANCEL
        if self._notifying:
            await asyncio.wait([self._notifying], timeout=_REPLY_SECONDS / 2)
        if self._dialog.state == DialogState.CONFIRMED:
            self._dialog.terminate()
            await self._ask("BYE", {})

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._tasks.append(asyncio.create_task(work))
        return self._tasks[-1]

    def _raise_failure(self) -> None:
        for task in self._tasks:
            if task.done() and not task.cancelled():
                task.result()

    async def _keep_alive(self) -> None:
        """Or a NAT forgets the way back to us, and the agent's BYE never comes."""
        while True:
            await asyncio.sleep(_KEEP_ALIVE_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._ask("OPTIONS", {}), _REPLY_SECONDS)

    async def _ask(self, method: str, headers: dict[str, str], body: str = "") -> None:
        """Sends a request, and again for each challenge, until it has its final response."""
        login = DigestLogin(self._settings.user, self._settings.password)
        while True:
            request = self._request(method)
            request.text = body
            for name, value in headers.items():
                request.set_header(name, value)
            login.sign(request)
            transaction = self._transactions.begin(request)
            if method == "INVITE":
                self._invite = transaction
            if not login.takes(await self._transactions.final_response(transaction)):
                return

    def _request(self, method: str) -> SipRequest:
        transport = "TCP" if self._socket.tcp else "UDP"
        request = self._dialog.create_request(
            method, via_host=self._address, via_port=self._socket.port, via_transport=transport
        )
        request.set_header("User-Agent", "voicebench")
        if method != "BYE":
            request.set_header("Contact", self._contact)
        return request

    def _confirm(self, invite: SipRequest, answer: SipResponse) -> SipRequest:
        dialog = self._dialog
        assert answer.to_addr and invite.cseq
        self._start_audio(answer)
        dialog.confirm()
        dialog.remote_tag = answer.to_addr.tag or ""
        dialog.route_set = answer.get_header_values("Record-Route")[::-1]
        dialog.remote_target = _uri_in(answer.get_header("Contact")) or dialog.remote_target
        dialog.local_cseq = invite.cseq.seq - 1  # an ACK has its INVITE's number
        ack = self._request("ACK")
        for name in CREDENTIAL_HEADERS:
            for value in invite.get_header_values(name):
                ack.add_header(name, value)
        return ack

    def _start_audio(self, answer: SipResponse) -> None:
        """At once, as the greeting may be right behind the answer. That may leave out SDP that came early."""
        assert self._invite
        descriptions = map(_sdp_in, [answer, *reversed(self._invite.provisional)])
        try:
            self._stream.connect(peer_media(next(filter(None, descriptions), "")))
        except ValueError as error:
            self._sdp_fault = self._quoted(str(error))

    def _serve(self, request: SipRequest) -> None:
        is_ours = request.call_id == self.call_id and dialog_matches(self._dialog, request)
        match request.method:
            case "ACK":
                if is_ours and (answer := _sdp_in(request)):
                    with suppress(ValueError):  # an ACK cannot be refused
                        self._stream.connect(peer_media(answer))
            case "OPTIONS":
                self._respond(request, 200)
            case _ if not is_ours:
                self._respond(request, 481)
            case "INVITE" | "UPDATE":
                self._renegotiate(request)
            case "BYE":
                self._take_bye(request)
            case "REFER":
                self._take_refer(request)
            case "INFO" | "NOTIFY" | "CANCEL":
                self._respond(request, 200)
            case _:
                self._respond(request, 405)

    def _respond(self, request: SipRequest, status: int, sdp: str = "") -> None:
        phrase = "Accepted" if status == 202 else ""
        response = create_dialog_from_request(request).create_response(
            request, status, phrase, contact=self._contact
        )
        response.set_header("Allow", _ALLOW)
        if sdp:
            response.text, response.content_type = sdp, "application/sdp"
        self._transactions.respond(request, response)

    def _renegotiate(self, request: SipRequest) -> None:
        """Hold, a move to another media server, or a session timer's refresh."""
        if offer := _sdp_in(request):
            try:
                sdp, peer = self._negotiation.answer(offer)
            except ValueError:
                self._respond(request, 488)
                return
            self._stream.connect(peer)
        else:
            sdp = self._negotiation.offer() if request.method == "INVITE" else ""
        self._dialog.remote_target = _uri_in(request.get_header("Contact")) or self._dialog.remote_target
        self._respond(request, 200, sdp)

    def _take_bye(self, request: SipRequest) -> None:
        self._dialog.terminate()
        reason = ", ".join(request.get_header_values("Reason"))
        if _NETWORK_FAILURE.search(reason):
            self._on_end(Ended("provider_error", f"The network ended the call: {self._quoted(reason)}."))
        else:
            self._on_end(Ended("agent_hung_up", self._quoted(reason)))
        self._respond(request, 200)

    def _take_refer(self, request: SipRequest) -> None:
        target = _uri_in(request.get_header("Refer-To") or request.get_header("r"))
        if not target or self._notifying:
            self._respond(request, 603 if target else 400)
            return
        self._respond(request, 202)
        self._notifying = self._spawn(self._report_transfer())
        self._on_end(Transferred(self._quoted(target.partition("?")[0])))

    async def _report_transfer(self) -> None:
        """The target is never called. The agent is told that it answered."""
        for status, state in (
            ("100 Trying", "active;expires=60"),
            ("200 OK", "terminated;reason=noresource"),
        ):
            headers = {"Event": "refer", "Subscription-State": state, "Content-Type": "message/sipfrag"}
            await self._ask("NOTIFY", headers, f"SIP/2.0 {status}\r\n")

    def _rejection(self, response: SipResponse) -> str:
        status, advice = response.status_code, ""
        if status in (401, 407):
            advice = f" {'Check' if self._settings.user else 'Set'} {USER_VARIABLE} and {PASSWORD_VARIABLE}."
        elif status in (488, 606):
            advice = " voicebench offers G.711 (PCMU and PCMA) on plain RTP, without SRTP."
        elif status < 400 and (target := _uri_in(response.get_header("Contact"))):
            advice = f" A redirect is not followed. To call {self._quoted(target)}, give it as --agent."
        return f"{self._settings.uri} rejected the call: {self._status(response)}.{advice}"

    def _status(self, response: SipResponse) -> str:
        return self._quoted(f"{response.status_code} {response.reason_phrase}".strip())

    def _quoted(self, text: str) -> str:
        """The peer's words, fit for a log."""
        return "".join(filter(str.isprintable, text))[:_LONGEST_QUOTE]


def _as_user(caller_id: str) -> str:
    """A number loses its punctuation."""
    is_number = re.fullmatch(r"\+?[0-9(). -]+", caller_id)
    return re.sub(r"[^+0-9]", "", caller_id) if is_number else quote(caller_id, safe="+")


def _uri_in(header: str | None) -> str:
    """As it was written. The library's parser knows only `sip:`, and drops parts of a user name."""
    match = re.search(r"<([^<>\s]+)>", header or "") or re.match(r"([^;\s]+)", header or "")
    return match[1] if match else ""


def _sdp_in(message: SipMessage) -> str:
    return message.text if "v=0" in message.text else ""  # it may be one part of several
