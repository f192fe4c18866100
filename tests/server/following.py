"""A phone's event stream, read on a thread of its own."""

import re
import threading
from contextlib import suppress

import httpx

from tests.running import until


class Following:
    def __init__(self, phone):
        self.views, self.beats, self.ended = [], 0, False
        threading.Thread(target=self._read, args=(phone,), daemon=True).start()
        until(lambda: self.views)

    def _read(self, phone):
        with suppress(httpx.HTTPError), phone.client.stream("GET", f"/t/{phone.code}/events") as response:
            for line in response.iter_lines():
                self.beats += line == "event: beat"
                if line.startswith("data: <"):
                    self.views.append(line)
        self.ended = True

    def wait_for_entry(self, number):
        until(lambda: int(re.search(r'data-entry="(\d+)"', self.views[-1])[1]) >= number)
        return self.views[-1]
