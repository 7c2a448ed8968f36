"""The job that LiveKit's worker would give a session, and that its plugins and tools look for."""

import asyncio
import gc
import os
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache

from livekit import api, local_inference
from livekit.agents import JobContext
from livekit.agents.inference_runner import _InferenceRunner
from livekit.agents.testing import fake_job_context
from livekit.agents.utils import http_context

# With either set, LiveKit's default turn and interruption detectors send the audio to its cloud.
_CLOUD_SWITCHES = ("LIVEKIT_DEV_MODE", "LIVEKIT_REMOTE_EOT_URL")
_loading = threading.Lock()


@cache
def preload() -> None:
    """Done before the first voice call, to spare its frames two long holds of the interpreter."""
    local_inference.init_eot()  # the default turn detector
    gc.freeze()  # collections now skip all that LiveKit has imported


@asynccontextmanager
async def local_job(metadata: str, hang_up: Callable[[], None]) -> AsyncIterator[JobContext]:
    """Ending the job or deleting its room calls `hang_up`."""

    def delete_room(room_name: str | None = None) -> asyncio.Future[api.DeleteRoomResponse]:
        hang_up()
        return asyncio.ensure_future(asyncio.sleep(0, api.DeleteRoomResponse()))

    for name in _CLOUD_SWITCHES:
        os.environ.pop(name, None)
    with fake_job_context(job_metadata=metadata, inference_executor=_LocalInference()) as job:
        job._on_shutdown = lambda _reason: hang_up()
        job.delete_room = delete_room  # type: ignore[method-assign]
        async with http_context.open():
            try:
                yield job
            finally:
                await asyncio.gather(*(callback("call ended") for callback in job._shutdown_callbacks))
                await job._on_cleanup()


class _LocalInference:
    """Runs the models that a worker keeps in a process of their own, such as the turn detector plugin's."""

    async def do_inference(self, method: str, data: bytes) -> bytes | None:
        def run() -> bytes | None:
            with _loading:
                runner = _runner(method)
            return runner.run(data)

        return await asyncio.to_thread(run)


@cache
def _runner(method: str) -> _InferenceRunner:
    runner = _InferenceRunner.registered_runners[method]()
    runner.initialize()
    return runner
