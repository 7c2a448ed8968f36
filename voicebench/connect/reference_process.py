"""Starts the bundled agent as a program of its own, which ends when we do."""

import asyncio
import sys

from voicebench.connect.link import CallOver


class ReferenceProcess:
    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None
        self._url = ""
        self._starting = asyncio.Lock()

    async def url(self) -> str:
        """Starts the agent if it is not running."""
        async with self._starting:
            if self._process is None or self._process.returncode is not None:
                self._process = await asyncio.create_subprocess_exec(
                    *(sys.executable, "-P", "-m", "voicebench.reference", "--port", "0", "--with-parent"),
                    stdin=asyncio.subprocess.PIPE,
                    stdout=asyncio.subprocess.PIPE,
                    start_new_session=True,  # Ctrl-C is for the run to handle
                )
                assert self._process.stdout is not None
                self._url = (await self._process.stdout.readline()).decode().strip()
            if not self._url:
                raise CallOver("harness_error", "The reference agent did not start.")
            return self._url

    async def close(self) -> None:
        if self._process and self._process.returncode is None:
            self._process.kill()
            await self._process.communicate(b"")
