"""The actor that places calls on one of a Ray cluster's CPUs."""

import asyncio
import os
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

from voicebench.errors import VoicebenchError
from voicebench.files import file_notes
from voicebench.run.call_runner import CallLost, CallRunner, prepare_models
from voicebench.run.pools.bundle import Bundle, unpack
from voicebench.run.pools.worker import failure_to_json
from voicebench.run.settings import PlannedCall


class RayWorker:
    """Returns failures as values, so that any exception that the driver sees means a lost worker."""

    async def open(self, bundle: Bundle, driver_version: str) -> str | None:
        """Unpacks the bundle and loads the models. Returns why this node cannot place calls, or None."""
        if version("voicebench") != driver_version:
            return f"A node has voicebench {version('voicebench')}, and the driver has {driver_version}."
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        file_notes.enabled = False
        self._scratch = tempfile.TemporaryDirectory(prefix="voicebench-")
        try:
            plan = unpack(bundle, Path(self._scratch.name).resolve())
            await asyncio.to_thread(prepare_models, plan)
            self._call_runner = CallRunner(plan, bundle["agent_label"])
        except (OSError, VoicebenchError) as error:
            self._scratch.cleanup()
            return str(error)
        return None

    async def place(self, call: dict[str, Any]) -> dict[str, Any]:
        with tempfile.TemporaryDirectory(dir=self._scratch.name) as folder:
            failure = None
            try:
                await self._call_runner.place(PlannedCall.model_validate(call), Path(folder))
            except (OSError, VoicebenchError, CallLost) as error:
                failure = failure_to_json(error)
            files = {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}
        return {"files": files, "failure": failure}

    async def close(self) -> None:
        await self._call_runner.close()
        self._scratch.cleanup()
