"""A scripted caller to talk to, one agent turn at a time, over a real world."""

import asyncio

from voicebench.caller.brain import AgentTurn, CallerContext
from voicebench.caller.scripted import ScriptedBrain
from voicebench.world.world import World


class Chat:
    """`chat("agent's words")` is the caller's reply. `used` and `errors` keep what else it did."""

    def __init__(self, domain, task, *, spoken=True, seed=0, greeting="Hello, how can I help?", **scene):
        self.world = World(domain, task)
        self.used, self.errors = [], []
        self.brain = ScriptedBrain(
            CallerContext(domain, task, seed, spoken, self._use_tool, self.errors.append, **scene)
        )
        self.opening = self(greeting) if greeting else None

    def __call__(self, text, *, cut=False, verbatim=True):
        return asyncio.run(self.brain.reply(AgentTurn(text, cut, verbatim)))

    def silence(self):
        return asyncio.run(self.brain.break_silence())

    def interrupt(self, so_far):
        return asyncio.run(self.brain.interrupt(so_far))

    @property
    def changes(self):
        return [name for name, _ in self.used if self.world.domain.tools[name].writes]

    async def _use_tool(self, name, arguments):
        self.used.append((name, arguments))
        return self.world.run("caller", name, arguments)
