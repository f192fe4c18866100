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
GECKODRIVER = Path(__file__).parent.parent / ".venv" / "geckodriver" / "bin" / "geckodriver"


def first_of(*names: str | Path) -> str | None:
    return next(filter(None, (shutil.which(str(name)) for name in names)), None)


def chromium() -> str | None:
    """One that is already installed comes first, then Playwright's own."""
    if found := first_of(os.environ.get("CHROMIUM", ""), *CHROMIUMS):
        return found
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        return shutil.which(playwright.chromium.executable_path)


def postgres() -> Path | None:
    """The folder that holds `initdb` and `postgres`."""
    packaged = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    found = packaged[0] if packaged else shutil.which("initdb")
    return Path(found).resolve().parent if found else None


def firefox() -> str | None:
    return first_of("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")


def geckodriver() -> str | None:
    return first_of(GECKODRIVER, "geckodriver")


def webkit() -> str | None:
    """WebKitGTK's own small browser, if its driver is there too."""
    browsers = [*Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")]
    return first_of("WebKitWebDriver") and first_of(*sorted(browsers, reverse=True))


def desktop() -> str | None:
    """A screen and a message bus, which a browser that is not headless needs."""
    return first_of("dbus-daemon") and first_of("Xvfb")


if __name__ == "__main__":
    finders = (chromium, postgres, firefox, geckodriver, webkit, desktop)
    sys.exit(not {finder.__name__: finder for finder in finders}[sys.argv[1]]())
