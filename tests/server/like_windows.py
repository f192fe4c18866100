"""`python -m tests.server.like_windows` is Codriver as it serves on Windows, with that system's select()."""

import selectors

import app
from server import windows


class Selector(selectors.SelectSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)


if __name__ == "__main__":
    selectors.DefaultSelector, windows.IS_WINDOWS = Selector, True
    app.main()
