"""The worker processes. One starts when there is work for it, and ends soon after its last job."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec
from queue import LifoQueue
from typing import Any, TypeVar

import psutil

from rules.refusal import TooLarge, Unavailable

WORKERS = 2
#: Of processor time, so that a busy machine refuses no good file.
MOST_SECONDS = 30
#: By the clock, a job may take this many times as long.
PATIENCE = 4
MOST_BYTES = 300 * 2**20
WATCH_SECONDS, IDLE_SECONDS = 0.02, 20

T = TypeVar("T")


class Worker:
    """Each has an executor of its own, since stopping a process fails every job of its executor."""

    def __init__(self) -> None:
        self._running: tuple[ProcessPoolExecutor, psutil.Process] | None = None
        self._idle: threading.Timer | None = None
        self._busy = threading.Lock()

    def run(self, job: Callable[..., T], *values: object) -> T:
        with self._busy:
            if self._idle:
                self._idle.cancel()
            if self._running and not _is_alive(self._running[1]):
                self.stop()
            try:
                executor, process = self._running = self._running or _started()
                outcome = _watched(process, executor.submit(job, *values))
                # What one job leaves in memory must not count against the next.
                if process.memory_info().rss > MOST_BYTES / 2:
                    self.stop()
            except (BrokenExecutor, psutil.Error, OSError):
                self.stop()
                raise Unavailable("server_busy") from None
            except TooLarge:
                self.stop()
                raise
            self._idle = threading.Timer(IDLE_SECONDS, self._stop_if_idle)
            self._idle.daemon = True
            self._idle.start()
            return outcome.result()

    def stop(self) -> None:
        running, self._running = self._running, None
        if running:
            with suppress(psutil.Error):
                running[1].kill()
            running[0].shutdown()

    def _stop_if_idle(self) -> None:
        with self._busy:
            if self._idle is threading.current_thread():
                self.stop()


def _started() -> tuple[ProcessPoolExecutor, psutil.Process]:
    # A new process imports the main module again, which is the whole app, unless it has this name.
    sys.modules["__main__"].__spec__ = ModuleSpec("__main__", None)
    executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)
    with _deaf_to_ctrl_c():
        starting = executor.submit(os.getpid)
    return executor, psutil.Process(starting.result())


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process that starts within this inherits it, where the system can do that."""
    if sys.platform != "win32":
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return bool(process.status() != psutil.STATUS_ZOMBIE)
    return False


def _watched(process: psutil.Process, outcome: Future[T]) -> Future[T]:
    """The limits are kept from outside, as only Linux can cap a process's memory."""

    def processor_time() -> float:
        return sum(process.cpu_times()[:2])

    used_before, began = processor_time(), time.monotonic()
    while not wait([outcome], WATCH_SECONDS).done:
        seconds = max(processor_time() - used_before, (time.monotonic() - began) / PATIENCE)
        if seconds > MOST_SECONDS or process.memory_info().rss > MOST_BYTES:
            raise TooLarge("too_much_work", seconds=MOST_SECONDS, most=MOST_BYTES // 2**20)
    if isinstance(failure := outcome.exception(), BrokenExecutor):
        raise failure
    return outcome


def _settle_in() -> None:
    """Runs in a new worker. It gives way to the server, leaves Ctrl-C to it, and never outlives it."""

    def end_with(server: Any) -> None:
        server.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    threading.Thread(target=end_with, args=(multiprocessing.parent_process(),), daemon=True).start()


_WORKERS = [Worker() for _ in range(WORKERS)]
#: The one that worked last goes first, so a second process starts only when two jobs meet.
_free: LifoQueue[Worker] = LifoQueue()
for _worker in _WORKERS:
    _free.put(_worker)


def in_a_worker(job: Callable[..., T], *values: object) -> T:
    """Waits for what the job gives or raises. All of it is pickled, so a job is a module's own function."""
    worker = _free.get()
    try:
        return worker.run(job, *values)
    finally:
        _free.put(worker)


def stop_workers() -> None:
    """Whoever waits for a job is told to try again."""
    for worker in _WORKERS:
        worker.stop()
