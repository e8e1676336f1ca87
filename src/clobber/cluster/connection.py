"""Reach a cluster, give it tasks, and turn its faults into errors for people."""

import logging
import queue
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import islice
from time import monotonic
from typing import Any, Generic, TypeVar

import cloudpickle
import dask
from distributed import Client, Future, LocalCluster

from clobber._errors import ClobberError
from clobber._limits import MIN_MEMORY, memory_bytes
from clobber.cluster import worker
from clobber.locale import _, current_language

LOCAL = "local"

Key = TypeVar("Key")
Result = TypeVar("Result")

_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[\da-fA-F:]+\]):(?P<port>[0-9]{1,5})")
# Ctrl-C and a time limit are noticed this soon.
_WAIT_SECONDS = 0.2
# A task that fails three times is at fault itself, not its worker.
_RETRIES = 2
# For each worker, so that none is idle while an earlier, slower result is awaited.
_TASKS_AHEAD = 3
_SETTINGS = {
    # These take processor time from the work, for a dashboard that a local cluster does not have.
    "distributed.worker.profile.enabled": False,
    "distributed.admin.system-monitor.gil.enabled": False,
    # A task carries shared results or parts of a proof, so a large one is no mistake.
    "distributed.admin.large-graph-warning-threshold": sys.maxsize,
}


class _Client(Client):  # type: ignore[misc]
    def __del__(self) -> None:
        """`connect` closes it. Dask's own would print a traceback if it had never connected."""


class Cluster(Generic[Key]):
    """Tasks under names of the caller's choice. Dask places them, and runs lost ones again."""

    def __init__(self, client: Client, address: str) -> None:
        self._client, self._address = client, address
        self._futures: dict[Key, Future] = {}
        self._placed: dict[Key, tuple[Callable[[], object], str]] = {}
        self._ended: queue.SimpleQueue[tuple[Key, Future]] = queue.SimpleQueue()
        self._workers: dict[str, int] = {}
        self._result_timeout = 10 * _WAIT_SECONDS
        self._is_waiting, self._next_poll = False, 0.0

    def workers(self) -> dict[str, int]:
        """The address and the threads of each."""
        if monotonic() >= self._next_poll:
            with self._translating_errors():
                self._workers = self._client.nthreads()
            self._next_poll = monotonic() + _WAIT_SECONDS
            if not self._workers and not self._is_waiting:
                with suppress(OSError):
                    print(_("waiting for workers"), file=sys.stderr, flush=True)
            self._is_waiting = not self._workers
            self._resubmit_stranded_tasks()
        return self._workers

    def start(self, name: Key, call: Callable[[], object], near: str | None = None) -> None:
        """Run `call`, on the worker `near` unless that has gone."""
        task = partial(worker.run_task, worker.version(), current_language())
        if near:
            self._placed[name] = call, near
        place = {"workers": [near], "allow_other_workers": True} if near else {}
        with self._translating_errors():
            self._futures[name] = future = self._client.submit(
                task, cloudpickle.dumps(call), pure=False, retries=_RETRIES, **place
            )
            future.add_done_callback(lambda _future: self._ended.put((name, future)))

    def cancel(self, name: Key) -> None:
        """Its result will not be collected."""
        self._placed.pop(name, None)
        if future := self._futures.pop(name, None):
            future.release()

    def collect(self) -> list[tuple[Key, Any]]:
        """Wait a moment for a task to end. Raises `ClobberError` if it has failed."""
        self.workers()
        try:
            name, future = self._ended.get(timeout=_WAIT_SECONDS)
        except queue.Empty:
            return []
        if name not in self._futures or self._futures[name] is not future:
            return []
        with self._translating_errors():
            try:
                result = future.result(timeout=self._result_timeout)
            except TimeoutError:
                # Its worker has died with the result, or the result is large.
                self._result_timeout *= 2
                self._ended.put((name, future))
                return []
        self.cancel(name)
        return [(name, result)]

    def in_order(
        self: "Cluster[int]", calls: Iterable[Callable[[], Result]], check: Callable[[], None]
    ) -> Iterator[Result]:
        """The results of the calls, of which a few run ahead. `check` may raise to end the wait."""
        waiting, started, given = iter(calls), 0, 0
        ready: dict[int, Result] = {}
        while True:
            capacity = _TASKS_AHEAD * max(len(self.workers()), 1) - (started - given)
            for call in islice(waiting, max(capacity, 0)):
                self.start(started, call)
                started += 1
            if given == started:
                return
            check()
            ready.update(self.collect())
            while given in ready:
                yield ready.pop(given)
                given += 1

    def _resubmit_stranded_tasks(self) -> None:
        """Once a cluster has been empty, Dask keeps a task for the worker that it would prefer."""
        for name, (call, near) in list(self._placed.items()):
            if near not in self._workers and not self._futures[name].done():
                self.cancel(name)
                self.start(name, call)

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            if self._client.status != "running":
                raise CancelledError
            yield
        except ClobberError:
            raise
        except (Exception, CancelledError) as error:
            if isinstance(error, CancelledError | OSError) or self._client.status != "running":
                message = _(
                    "the scheduler at {address} is gone or has dropped the work; "
                    "with a checkpoint, the same command goes on"
                )
            else:
                message = _(
                    "a task failed on the cluster: {reason}; the scheduler and every worker need "
                    "this version of clobber, and enough memory"
                )
            reason = f"{type(error).__name__}: {error}"
            raise ClobberError(message.format(address=self._address, reason=reason)) from None


@contextmanager
def connect(address: str, local_workers: int) -> Iterator[Cluster[Any]]:
    """The scheduler at an address, or for `local` one on loopback with one-thread workers."""
    parts = _ADDRESS.fullmatch(address)
    if address != LOCAL and not (parts and int(parts["port"]) < 2**16):
        raise ClobberError(
            _("--cluster takes local or an address such as tcp://host:8786, not {given}").format(
                given=repr(address)
            )
        )
    with ExitStack() as stack:
        # Dask logs with tracebacks what is reported here in a sentence.
        stack.callback(logging.disable, logging.root.manager.disable)
        logging.disable()
        stack.enter_context(dask.config.set(_SETTINGS))
        try:
            where = stack.enter_context(_local(local_workers)) if address == LOCAL else address
            client = _Client(where, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            message = _("cannot reach a scheduler at {address}: {reason}")
            raise ClobberError(message.format(address=address, reason=error)) from None
        stack.callback(_close, client)
        yield Cluster(client, address)


def memory_of_each(address: str, workers: int, asked: str | None, default: int) -> int | str | None:
    """Local workers share what this machine gives. Others each get what was asked for."""
    return asked if address != LOCAL else max(memory_bytes(asked, default) // workers, MIN_MEMORY)


def _local(workers: int) -> LocalCluster:
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        # With no address, the scheduler would still serve its status on every interface.
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        worker_dashboard_address=None,
        memory_limit=0,
        # Ctrl-C reaches the workers too, but it is for this process to close them.
        preload=["import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\n"],
        silence_logs=logging.CRITICAL,
    )


def _close(client: Client) -> None:
    with suppress(OSError, CancelledError):
        client.close(timeout=2)
