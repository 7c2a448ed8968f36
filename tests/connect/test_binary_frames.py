import asyncio

import pytest
from websockets.asyncio.server import serve

from voicebench.connect.websocket.json_socket import BINARY, JsonSocket, SocketEndpoint


async def echo(connection):
    async for message in connection:
        await connection.send(message)


@pytest.mark.parametrize(
    ("binary", "expected"), [(True, {"type": BINARY, "data": b'{"a": 1}'}), (False, {"a": 1})]
)
def test_a_binary_frame_is_json_unless_the_endpoint_wants_bytes(binary, expected):
    async def exchange():
        async with serve(echo, "127.0.0.1", 0) as server:
            url = f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            socket = await JsonSocket.open(SocketEndpoint(url, binary=binary))
            socket.send(b'{"a": 1}')
            socket.send({"b": 2})
            return [await socket.receive(), await socket.receive()]

    assert asyncio.run(exchange()) == [expected, {"b": 2}]
