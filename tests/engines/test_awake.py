"""“Keep my screen on” over plain HTTP, judged by what the browser asks of the screen saver."""

import pytest
from playwright.sync_api import sync_playwright

from tests import programs
from tests.browser import hand as playwright_hand
from tests.engines.hand import PATIENCE
from tests.engines.screen_saver import screen_saver
from tests.running import missing, until

COUNT_REWINDS = "() => { window.rewinds = 0; awake.addEventListener('seeked', () => rewinds++); }"
SWITCH = "() => document.getElementById('stay-awake').checked"


@pytest.fixture
def saver(screen):
    with screen_saver(screen) as mock:
        yield mock


@pytest.fixture
def chromium(server, screen):
    """With a window, as a headless one has no screen to keep on."""
    path = programs.chromium() or missing("Chromium")
    with sync_playwright() as playwright:
        arguments = playwright_hand.ARGUMENTS
        browser = playwright.chromium.launch(executable_path=path, args=arguments, headless=False, env=screen)
        hand = playwright_hand.Hand(browser, server)
        hand.run = hand.page.evaluate
        yield hand
        browser.close()
        assert hand.errors == []


@pytest.mark.parametrize("engine", ["chromium", "webkit"])
def test_the_screen_is_held_for_as_long_as_the_switch_is_on(engine, request, server, saver):
    phone = request.getfixturevalue(engine)
    table = f"/t/{server.phone().open().code}"
    phone.visit(table).tap("[aria-label=Menu]")
    assert (phone.run("() => 'wakeLock' in navigator"), saver.asked) == (False, 0)
    phone.run(COUNT_REWINDS)
    phone.tap("#stay-awake")
    phone.sees("A silent video is playing")
    until(lambda: saver.holds, PATIENCE)
    until(lambda: phone.run("() => rewinds") >= 2, PATIENCE)
    until(lambda: saver.holds and phone.run(SWITCH), PATIENCE)

    # As when a call comes in.
    phone.run("() => awake.pause()")
    until(lambda: not saver.holds and not phone.run(SWITCH), PATIENCE)

    # The wish outlasts the page, and the next one's first tap starts the video.
    phone.visit(table).tap("[aria-label=Menu]")
    phone.sees("A silent video is playing")
    until(lambda: saver.holds and phone.run(SWITCH), PATIENCE)
    phone.tap("#stay-awake")
    until(lambda: not saver.holds and not phone.run(SWITCH), PATIENCE)
