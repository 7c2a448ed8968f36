"""A call's sockets: one for signalling, which reaches only the named host, and a pair for RTP and RTCP."""

import asyncio
import errno
import logging
import os
import re
import secrets
import socket
from contextlib import ExitStack, suppress
from typing import Self

from aiosipua import SipMessage, SipRequest, SipResponse

from voicebench.connect.link import CallOver
from voicebench.connect.sip.settings import SipSettings

_LONGEST_MESSAGE = 65_535
_TRIES_AT_ANY_PORT = 100
_CONTENT_LENGTH = re.compile(rb"\r\n(?:content-length|l)[ \t]*:[ \t]*([0-9]{1,9})", re.IGNORECASE)

# It warns of each wrong Content-Length, which Python would print on the terminal.
logging.getLogger("aiosipua").addHandler(logging.NullHandler())


class SignallingSocket:
    """Raises `OSError` when the peer is gone. Being connected, it learns of a closed UDP port too."""

    def __init__(self, connected: socket.socket) -> None:
        self._socket, self._unread = connected, b""
        self.tcp = connected.type == socket.SOCK_STREAM
        self.address, self.port = connected.getsockname()[:2]
        self.peer_address: str = connected.getpeername()[0]

    @classmethod
    async def connect(cls, settings: SipSettings) -> Self:
        loop = asyncio.get_running_loop()
        kind = socket.SOCK_STREAM if settings.tcp else socket.SOCK_DGRAM
        family = _family(settings.bind) if settings.bind else socket.AF_UNSPEC
        found = await loop.getaddrinfo(settings.host, settings.port, family=family, type=kind)
        # IPv4 first: few SIP servers listen on both.
        family, *_, peer = min(found, key=lambda each: each[0] != socket.AF_INET)
        with socket.socket(family, socket.SOCK_DGRAM) as route:
            route.connect(peer)  # sends nothing
            address = settings.bind or route.getsockname()[0]
        with ExitStack() as failure:
            own = failure.enter_context(*bind_ports(address, settings.ports, kind, count=1))
            await loop.sock_connect(own, peer)
            if settings.tcp:
                own.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            connected = cls(own)
            failure.pop_all()
        return connected

    def send(self, message: SipMessage) -> None:
        # The library would change the case of header names, and an agent may look its own up by case.
        start = bytes(message).partition(b"\r\n")[0].decode()
        lines = [f"{name}: {value}" for name, values in message.headers.items() for value in values]
        self._socket.sendall("\r\n".join([start, *lines, "", ""]).encode() + message.body)

    async def receive(self) -> SipRequest | SipResponse:
        while True:
            data = await (self._from_stream() if self.tcp else self._read())
            with suppress(ValueError):  # a keep-alive, or not SIP
                return SipMessage.parse(data.lstrip())

    def close(self) -> None:
        self._socket.close()

    async def _read(self) -> bytes:
        await asyncio.sleep(0)  # a read that is ready at once would not let the frames leave
        return await asyncio.get_running_loop().sock_recv(self._socket, _LONGEST_MESSAGE)

    async def _from_stream(self) -> bytes:
        while True:
            self._unread = self._unread.lstrip()
            head, blank, _ = self._unread.partition(b"\r\n\r\n")
            length = _CONTENT_LENGTH.search(head)
            end = len(head) + len(blank) + (int(length[1]) if length else 0)
            if end > _LONGEST_MESSAGE:
                raise OSError("what it sent is too long to be SIP")
            if blank and end <= len(self._unread):
                message, self._unread = self._unread[:end], self._unread[end:]
                return message
            if not (data := await self._read()):
                raise OSError("it closed the connection")
            self._unread += data


def bind_ports(address: str, ports: range, kind: socket.SocketKind, *, count: int) -> list[socket.socket]:
    """Sockets on `count` ports in a row. A pair starts on an even port, as RTP asks."""
    # Starting anywhere keeps the stray packets of one call out of the next.
    turn = secrets.randbelow(len(ports))
    for port in [*ports[turn:], *ports[:turn]] if ports.start else [0] * _TRIES_AT_ANY_PORT:
        with ExitStack() as failure:
            bound = [failure.enter_context(socket.socket(_family(address), kind)) for _ in range(count)]
            try:
                bound[0].bind((address, port))
                first = bound[0].getsockname()[1]
                if first % count or (port and port + count > ports.stop):
                    continue
                for offset, each in enumerate(bound[1:], 1):
                    each.bind((address, first + offset))
            except OSError as error:
                if error.errno == errno.EADDRINUSE:
                    continue
                raise CallOver("never_connected", f"Cannot bind to {address}: {cause_of(error)}.") from error
            for each in bound:
                each.setblocking(False)
            failure.pop_all()
            return bound
    raise CallOver("harness_error", "No port was free for the call. Widen --sip-ports.")


def cause_of(error: OSError) -> str:
    """Without the addresses that asyncio adds."""
    return os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror or str(error)


def _family(address: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in address else socket.AF_INET
