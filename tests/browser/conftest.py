import pytest
from playwright.sync_api import sync_playwright

from tests import programs
from tests.browser.hand import ARGUMENTS, Hand
from tests.running import missing


@pytest.fixture(scope="package")
def browser():
    path = programs.chromium() or missing("Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=ARGUMENTS)


@pytest.fixture
def hand(browser, server):
    hands = []

    def pick_up(**options):
        hands.append(Hand(browser, server, **options))
        return hands[-1]

    yield pick_up
    for used in hands:
        used.context.close()
    assert [error for used in hands for error in used.errors] == []


@pytest.fixture
def driving(hand, server):
    """Anna on her phone, in a game that has started, and the host, who also has Bo's car."""

    def start(game="rallyman", **settings):
        host = server.phone().open(game, **settings)
        anna = hand().join(f"/t/{host.code}", "Anna", "red")
        host.join("blue").log("start", order=["red", "blue"])
        anna.sees("Anna", ".dashboard, .cockpit")
        anna.settled()
        return anna, host

    return start
