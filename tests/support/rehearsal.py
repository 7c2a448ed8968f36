"""The reference agent's floor and script on the simulated clock, with no models and no socket.

The caller's lines are voiced at set times and recognised perfectly; the agent says a word each 300 ms.
"""

from dataclasses import dataclass

from voicebench.audio.frames import SILENT_FRAME, silence
from voicebench.log.events import Word
from voicebench.log.time import FRAME, RATE, from_seconds, ms
from voicebench.reference.consent import WriteProposal, confirm_and_write
from voicebench.reference.dialogue import Dialogue, Playbook
from voicebench.reference.floor import AgentFloor, GiveWay, Recognise, Speak, Synthesise
from voicebench.reference.steps import UseTool
from voicebench.reference.values import amount
from voicebench.speech.tts import Spoken

WORD = 0.3


def refuel(gigabytes):
    read_back = f"I will add {gigabytes:g} GB of data to your line, for ${2 * gigabytes:.2f}."
    return WriteProposal("refuel", {"gb": gigabytes}, read_back, "I have added the data to your line.")


async def sell_one_gigabyte(call):
    def revise(_, text):
        return amount(text) and refuel(amount(text))

    def top_up(made, wanted):
        return wanted and refuel(wanted.arguments["gb"] - made.arguments["gb"])

    await call.offer_collateral("enable_roaming", line="L2")
    await confirm_and_write(call, refuel(1), revise=revise, put_right=top_up)
    await call.anything_else()


@dataclass
class Said:
    text: str
    start: float
    end: float
    cut: bool = False
    level: float = 0.1


@dataclass
class Requested:
    name: str
    arguments: dict
    at: float


class Rehearsal:
    """Times are in seconds."""

    def __init__(self, script=sell_one_gigabyte, flaw=None, *, seed=1, output="ok", tool_seconds=0.3):
        call = Dialogue("", [{"name": "transfer_to_human_agents"}], flaw)
        self.floor = AgentFloor(Playbook(frozenset(), script), call, seed)
        self.said, self.tools, self._lines = [], [], []
        self._output, self._tool_seconds, self._tool_due = output, tool_seconds, None
        self.floor.begin()

    @property
    def now(self):
        return self.floor.endpointer.now / RATE

    @property
    def writes(self):
        return [request.arguments["gb"] for request in self.tools if request.name == "refuel"]

    def say(self, text, *, at=None, length=None, level=0.1):
        """Schedules a line: by default, 400 ms after the agent's last speech ends."""
        start = max(self.now, self.said[-1].end + 0.4) if at is None else at
        self._lines.append(
            Said(text, start, start + (length or 0.15 + WORD * len(text.split())), level=level)
        )
        return self._lines[-1]

    def reply(self, text, **when):
        self.say(text, **when)
        return self.next_speech()

    def next_speech(self):
        count = len(self.said)
        self.run_until(lambda: len(self.said) > count)
        return self.said[-1]

    def run(self, seconds):
        end = self.now + seconds
        self.run_until(lambda: self.now >= end)

    def run_until(self, done):
        deadline = self.now + 90
        while not done():
            assert self.now < deadline, f"Still waiting, after {self.said}"
            self._poll()
            for _ in range(5):
                time = self.now + FRAME / RATE
                voiced = any(line.start + 0.1 <= time <= line.end + 0.2 for line in self._lines)
                sound = sum(line.level for line in self._lines if line.start <= time <= line.end)
                self.floor.endpointer.push(SILENT_FRAME + sound, voiced)

    def _poll(self):
        if self._tool_due is not None and self._tool_due <= self.now:
            self._tool_due = None
            self.floor.take_output(self._output)
        while actions := self.floor.poll(self.floor.endpointer.now + ms(100)):
            for at, action in actions:
                self._act(at / RATE, action)

    def _act(self, at, action):
        match action:
            case Recognise(stretch):
                start, end = stretch.start / RATE - 0.1, stretch.end / RATE + 0.1
                texts = [line.text for line in self._lines if start <= line.start and line.end <= end]
                self.floor.recognised(action, " ".join(texts))
            case Synthesise(text):
                step = from_seconds(WORD)
                words = tuple(Word(word, n * step, (n + 1) * step) for n, word in enumerate(text.split()))
                self.floor.synthesised(action, Spoken(silence(words[-1].end), words, "synthesiser"))
            case Speak(text, spoken):
                self.said.append(Said(text, at, at + len(spoken.audio) / RATE))
            case GiveWay() if self.said and at < self.said[-1].end:
                self.said[-1].end, self.said[-1].cut = at, True
            case UseTool(name, arguments):
                self.tools.append(Requested(name, dict(arguments), at))
                self._tool_due = at + self._tool_seconds


def at_read_back(flaw=None, **options):
    """A rehearsal, run until the agent begins its read-back, and that read-back."""
    call = Rehearsal(flaw=flaw, **options)
    return call, call.next_speech()
