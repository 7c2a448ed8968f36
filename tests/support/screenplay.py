"""A call log written as a short screenplay.

    call = Screenplay()
    call.agent("Shall I add 2 GB for $4?").caller("Yes, please.", "consent").write(REFUEL, after=-200)

Each step starts `after` milliseconds from the end of the one before; a negative value overlaps it.
Every word takes `WORD_MS`. With `text=True`, each step takes one nominal second.
"""

from dataclasses import replace

from voicebench.log.call_log import FORMAT, CallLog
from voicebench.log.events import CallEnded, CallStarted, ToolFinished, ToolRequested, Utterance, Word
from voicebench.log.time import ms

WORD_MS = 300


class Screenplay:
    def __init__(self, *, text=False, **started):
        self.text, self.now = text, 0
        fields = {
            "call": "call",
            "domain": "test",
            "task": "task",
            "trial": 0,
            "agent": "test",
            "caller": "test",
        }
        fields |= {"audio": "text" if text else "clean", "clock": "text" if text else "sim"}
        self.log = CallLog([CallStarted(at=0, format=FORMAT, **fields | started)])

    def agent(self, said, *, after=500, cut_before=None, timing="synthesiser", recognised=False):
        """`cut_before` is the first word that is not played."""
        return self._say("agent", said, None, after, cut_before, timing, recognised)

    def caller(self, said, act=None, *, after=500, cut_before=None):
        return self._say("caller", said, act, after, cut_before, "synthesiser", False)

    def write(self, write, *, arguments=None, **options):
        """By default the arguments are the write's details."""
        arguments = arguments or {detail.name: detail.value for detail in write.details}
        return self.tool(write.tool, arguments, write=write, **options)

    def tool(
        self, name, arguments=None, *, by="agent", after=500, takes=100, wait=True, write=None, **finish
    ):
        """`finish` sets `ok`, `result` and `changes`. Unless it is to `wait`, the call goes on meanwhile."""
        at, call = self._start(after), f"call-{len(self.log.events)}"
        done = at if self.text else at + ms(takes)
        self.log.add(
            ToolRequested(at=at, call=call, by=by, tool=name, arguments=arguments or {}, write=write)
        )
        self.log.add(ToolFinished(at=done, call=call, **{"ok": True, "result": "OK"} | finish))
        self.now = at + ms(1000) if self.text else done if wait else at
        return self

    def add(self, event):
        """Any other event, at this moment."""
        self.log.add(replace(event, at=self.now))
        return self

    def end(self, reason="caller_hung_up", detail=""):
        self.now = max(self.now, self.log.duration)
        return self.add(CallEnded(at=0, reason=reason, detail=detail))

    def _start(self, after):
        return self.now if self.text else self.now + ms(after)

    def _say(self, speaker, said, act, after, cut_before, timing, recognised):
        at, tokens, step = self._start(after), said.split(), ms(WORD_MS)
        bare = [token.strip(".,?!") for token in tokens]
        count = bare.index(cut_before) if cut_before else len(tokens)
        played = " ".join(tokens[:count]) if cut_before else said
        if recognised:
            said, tokens = played, tokens[:count]
        words = tuple(Word(token, at + n * step, at + (n + 1) * step) for n, token in enumerate(tokens))
        self.now = at + (ms(1000) if self.text else count * step)
        self.log.add(
            Utterance(
                at=at,
                end=self.now,
                id=f"{speaker}-{len(self.log.events)}",
                speaker=speaker,
                said=said,
                played=played,
                words=() if self.text else words,
                timing="none" if self.text else timing,
                cut=bool(cut_before),
                act=act,
                recognised=recognised,
            )
        )
        return self
