"""Letting taps past. A busy thread keeps the interpreter for 5 ms, and a tap needs it dozens of times."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

#: Work that is over this soon is not worth interrupting.
GRACE_SECONDS = 0.005
STINT_SECONDS = 0.001
REST_SECONDS = 0.00001

T = TypeVar("T")


class Pace:
    """Long work rests between its steps, so that any thread that is waiting goes first."""

    def __init__(self) -> None:
        self._due = time.perf_counter() + GRACE_SECONDS

    def rest(self, _step: object = None) -> None:
        if (now := time.perf_counter()) > self._due:
            self._due = now + STINT_SECONDS
            time.sleep(REST_SECONDS)


def paced(steps: Iterable[T]) -> Iterator[T]:
    pace = Pace()
    for step in steps:
        pace.rest()
        yield step
