"""Handling stop signals. A signal only sets a flag, so that it cannot interrupt the shutdown."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class StopSignal:
    def __init__(self) -> None:
        self.asked = False

    @contextmanager
    def noted(self) -> Iterator[None]:
        """Within this, Ctrl-C, SIGTERM and a closed terminal do nothing but set `asked`."""
        before = {number: signal.signal(number, self._ask) for number in _signals()}
        try:
            yield
        finally:
            for number, handler in before.items():
                # One more Ctrl-C on the way out is no reason for a traceback.
                quiet = self.asked and handler is signal.default_int_handler
                signal.signal(number, signal.SIG_DFL if quiet else handler)

    def _ask(self, *_: object) -> None:
        self.asked = True


def _signals() -> list[signal.Signals]:
    if threading.current_thread() is not threading.main_thread():
        return []
    closings = [getattr(signal, name) for name in ("SIGHUP", "SIGBREAK") if hasattr(signal, name)]
    # Under nohup, a closed terminal is not meant to stop it.
    return [
        signal.SIGINT,
        signal.SIGTERM,
        *(one for one in closings if signal.getsignal(one) != signal.SIG_IGN),
    ]
