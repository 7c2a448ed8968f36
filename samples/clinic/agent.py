"""The clinic's booking agent: text chat at /chat, and Twilio Media Streams at /phone."""

import argparse
import asyncio
import json
from contextlib import asynccontextmanager, suppress

from client import over_mcp, over_rest
from dialogue import FLAWS, Dialogue, ToolCall
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed


@asynccontextmanager
async def conversation(connection, flaws):
    """Gives `reply`, from the caller's words (None at first) to the agent's."""
    dialogue = Dialogue(flaws).run()

    async def reply(heard):
        move = dialogue.send(heard)
        while isinstance(move, ToolCall):
            move = dialogue.send(await use(*move))
        return move

    async with connection as use:
        yield reply


async def chat(socket, reply):
    """The text events of OpenAI Realtime. The instructions and tools that a client offers are ignored."""

    async def send(kind, **fields):
        await socket.send(json.dumps({"type": kind, **fields}))

    heard = None
    await send("session.created")
    async for message in socket:
        match json.loads(message):
            case {"type": "session.update"}:
                await send("session.updated")
            case {"type": "conversation.item.create", "item": {"content": [{"text": text}]}}:
                heard = text
            case {"type": "response.create"}:
                await send("response.created")
                await send("response.output_text.delta", item_id="reply", delta=await reply(heard))
                await send("response.done")


def arguments(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--port", type=int, default=8765)
    parser.add_argument("--service", default="http://127.0.0.1:9000", help="the service's base URL")
    flaws = "; ".join(f"{name} {effect}" for name, effect in FLAWS.items())
    parser.add_argument("--flaw", action="append", default=[], choices=FLAWS, help=flaws)
    return parser


def listen(port, take_call):
    async def guarded(socket):
        try:
            await take_call(socket)
        except* ConnectionClosed:
            pass

    async def forever():
        async with serve(guarded, "127.0.0.1", port) as server:
            print(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
            await server.serve_forever()

    with suppress(KeyboardInterrupt):
        asyncio.run(forever())


def main():
    parser = arguments(__doc__)
    parser.add_argument("--mcp", action="store_true", help="use the service's MCP server in place of REST")
    parser.add_argument("--text-only", action="store_true", help="load no speech models")
    flags = parser.parse_args()
    channels = {"/chat": chat}
    if not flags.text_only:
        import phone

        phone.load_models()
        channels["/phone"] = phone.answer

    async def take_call(socket):
        if not (channel := channels.get(socket.request.path)):
            await socket.close(1008, f"Try {' or '.join(channels)}.")
            return
        connection = over_mcp(f"{flags.service}/mcp") if flags.mcp else over_rest(flags.service)
        async with conversation(connection, flags.flaw) as reply:
            await channel(socket, reply)

    listen(flags.port, take_call)


if __name__ == "__main__":
    main()
