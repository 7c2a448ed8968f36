"""Readies this process for calls on the real clock, where nothing may hold up a frame."""

import asyncio
import atexit
import gc
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache

from voicebench.speech.recognition import load_recogniser
from voicebench.speech.tts import load_voice
from voicebench.speech.voices import Voice

# Seconds. Calls that begin together would also all think, and end, in the same frame.
_BETWEEN_STARTS = 0.15
_NICENESS = 5  # more would starve them beside a busy agent on the same machine


class Starter:
    """Lets one call begin at a time."""

    def __init__(self, voices: set[str]) -> None:
        self._voices = frozenset(voices)
        self._turn = asyncio.Lock()
        self._ready = False

    async def wait_for_turn(self) -> None:
        async with self._turn:
            if not self._ready:
                asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(initializer=_give_way))
                await asyncio.to_thread(_load, self._voices)
                self._ready = True
            await asyncio.sleep(_BETWEEN_STARTS)


def _give_way() -> None:
    """Synthesis, recognition and scoring get the core only after the frames."""
    if sys.platform == "linux":  # elsewhere a priority is the whole process's
        thread = threading.get_native_id()
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, thread, os.getpriority(os.PRIO_PROCESS, thread) + _NICENESS)


@cache
def _load(voices: frozenset[str]) -> None:
    """Loading a model can hold the interpreter for longer than a frame may be late."""
    for name in voices:
        load_voice(Voice(name))
    load_recogniser()
    # Each frame sent gives up the interpreter, and a busy thread would keep it for 5 ms every time.
    sys.setswitchinterval(0.0002)
    gc.freeze()  # a full collection over all that is loaded by now would stall the frames too
    atexit.register(gc.unfreeze)  # or extension modules report leaks at exit
