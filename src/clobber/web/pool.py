"""Worker processes. They share no interpreter lock with the server, and give way to it."""

import asyncio
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, TypeVarTuple, cast

from clobber._errors import ClobberError
from clobber.locale import _, current_language
from clobber.web.limits import WAITING_JOBS
from clobber.web.refusals import RefusalError
from clobber.web.worker import LENGTH_BYTES, Allowance, framed

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

_SHORTEST_SHARE = 0.05
_STUCK_SECONDS = 120


class Pool:
    """Jobs take turns. None is long, so long work is asked for in rounds."""

    def __init__(self, size: int, niceness: int) -> None:
        self._size, self._niceness = size, niceness
        self._turns = asyncio.Semaphore(size)
        self._idle: list[Process] = []
        self._jobs: set[asyncio.Task[Any]] = set()
        self._waiting = 0

    async def run(
        self,
        function: Callable[[Allowance, *_Arguments], _Result],
        *arguments: *_Arguments,
        seconds: float = 1.0,
    ) -> _Result:
        """`function` in a worker, with less than `seconds` in a crowd. Cancelling stops it."""
        if self._waiting >= WAITING_JOBS:
            raise RefusalError(_("The computer is very busy. Try again in a moment."), "busy")
        self._waiting += 1
        try:
            await self._turns.acquire()
        finally:
            self._waiting -= 1
        seconds = min(seconds, max(_SHORTEST_SHARE, seconds * self._size / (self._waiting + 1)))
        message = pickle.dumps((current_language(), seconds, function, arguments))
        stop = asyncio.get_running_loop().create_future()
        job = asyncio.create_task(self._work(message, stop))
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)
        try:
            answer = await asyncio.shield(job)
        finally:
            stop.set_result(None)
        if answer is None:
            raise RefusalError(_("Something went wrong. Please try again."), "busy")
        result, complaint = answer
        if complaint is not None:
            raise ClobberError(complaint)
        return cast(_Result, result)

    async def close(self) -> None:
        """End every worker."""
        for job in self._jobs:
            job.cancel()
        await asyncio.gather(*self._jobs, return_exceptions=True)
        await asyncio.gather(*map(_end, self._idle))

    async def _work(self, message: bytes, stop: asyncio.Future[None]) -> Any:
        """The worker's answer, or None if it died. The next job then gets a new one."""
        worker = None
        try:
            self._idle = [idle for idle in self._idle if idle.returncode is None]
            worker = self._idle.pop() if self._idle else await self._start()
            async with asyncio.timeout(_STUCK_SECONDS):
                answer = await _ask(worker, message, stop)
            self._idle.append(worker)
            worker = None
            return answer
        except (OSError, EOFError):
            return None
        finally:
            self._turns.release()
            if worker:
                await _end(worker)

    async def _start(self) -> Process:
        code = f"from clobber.web.worker import main; main({self._niceness})"
        # In a process group of its own, so that Ctrl-C reaches only the server.
        return await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-c", code, stdin=PIPE, stdout=PIPE, process_group=0
        )


async def _ask(worker: Process, message: bytes, stop: asyncio.Future[None]) -> Any:
    assert worker.stdin and worker.stdout
    pipe, is_answered = worker.stdin, False

    def interrupt(_stop: object) -> None:
        if not is_answered:
            pipe.write(framed(b""))

    pipe.write(framed(message))
    stop.add_done_callback(interrupt)
    try:
        length = int.from_bytes(await worker.stdout.readexactly(LENGTH_BYTES))
        return pickle.loads(await worker.stdout.readexactly(length))
    finally:
        is_answered = True


async def _end(worker: Process) -> None:
    with suppress(ProcessLookupError):
        worker.kill()
    await worker.communicate()
