"""Finding the programs that tests drive. `python -m tests.programs NAME` exits 0 if that one is installed."""

import os
import shutil
import sys
from pathlib import Path

CHROMIUMS = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)


def chromium() -> str | None:
    """One that is already installed comes first, then Playwright's own."""
    if found := next(filter(None, map(shutil.which, (os.environ.get("CHROMIUM", ""), *CHROMIUMS))), None):
        return found
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        return shutil.which(playwright.chromium.executable_path)


def postgres() -> Path | None:
    """The folder that holds `initdb` and `postgres`."""
    packaged = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    found = packaged[0] if packaged else shutil.which("initdb")
    return Path(found).resolve().parent if found else None


if __name__ == "__main__":
    sys.exit(not {"chromium": chromium, "postgres": postgres}[sys.argv[1]]())
