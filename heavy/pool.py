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
#: A job's limit in processor time. Clock time would make a busy machine refuse good files.
MOST_SECONDS = 30
#: In clock time, a job may take this many times `MOST_SECONDS`.
WALL_CLOCK_FACTOR = 4
MOST_BYTES = 300 * 2**20
WATCH_SECONDS, IDLE_SECONDS = 0.02, 20

T = TypeVar("T")


class Worker:
    """One worker process. It has its own executor, since killing a process fails all its executor's jobs."""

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
    # A spawned process imports the main module, and so the whole app, unless its spec is named "__main__".
    sys.modules["__main__"].__spec__ = ModuleSpec("__main__", None)
    executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _set_up_worker)
    with _ctrl_c_blocked():
        starting = executor.submit(os.getpid)
    return executor, psutil.Process(starting.result())


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Block SIGINT where the system allows it, so that a process started meanwhile inherits the block."""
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
    """Wait for a job, and raise `TooLarge` if it passes the limit on time or memory.

    The limits are checked from outside the worker, as only Linux can cap a process's memory.
    """

    def processor_time() -> float:
        return sum(process.cpu_times()[:2])

    used_before, began = processor_time(), time.monotonic()
    while not wait([outcome], WATCH_SECONDS).done:
        seconds = max(processor_time() - used_before, (time.monotonic() - began) / WALL_CLOCK_FACTOR)
        if seconds > MOST_SECONDS or process.memory_info().rss > MOST_BYTES:
            raise TooLarge("too_much_work", seconds=MOST_SECONDS, most=MOST_BYTES // 2**20)
    if isinstance(failure := outcome.exception(), BrokenExecutor):
        raise failure
    return outcome


def _set_up_worker() -> None:
    """Lower a new worker's priority, make it ignore Ctrl-C, and make it end when the server does."""

    def end_with(server: Any) -> None:
        server.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    threading.Thread(target=end_with, args=(multiprocessing.parent_process(),), daemon=True).start()


_WORKERS = [Worker() for _ in range(WORKERS)]
#: The worker that was used last is used next, so a second process starts only when two jobs overlap.
_free: LifoQueue[Worker] = LifoQueue()
for _worker in _WORKERS:
    _free.put(_worker)


def in_a_worker(job: Callable[..., T], *values: object) -> T:
    """Run a job in a worker process, and return or raise what the job does.

    The job, its arguments and its result are pickled, so the job must be a module-level function.
    """
    worker = _free.get()
    try:
        return worker.run(job, *values)
    finally:
        _free.put(worker)


def stop_workers() -> None:
    """Kill the worker processes. A request that is waiting for a job is told to try again."""
    for worker in _WORKERS:
        worker.stop()
