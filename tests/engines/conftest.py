from contextlib import contextmanager

import pytest

from tests.engines import browsers
from tests.engines.desktop import desktop, own_home
from tests.engines.hand import Hand


@contextmanager
def in_hand(browser, server, display=None):
    """A small phone on the home page."""
    with browser as driver:
        hand = Hand(driver, server, display).visit("/").resize(360, 640)
        yield hand
        assert hand.errors() == []


@pytest.fixture
def screen(tmp_path):
    with desktop(tmp_path / "home") as environment:
        yield environment


@pytest.fixture
def webkit(server, screen):
    with in_hand(browsers.webkit(server, screen), server, screen["DISPLAY"]) as hand:
        yield hand


@pytest.fixture
def firefox(server, tmp_path):
    with in_hand(browsers.firefox(server, own_home(tmp_path / "home")), server) as hand:
        yield hand


@pytest.fixture(params=["webkit", "firefox"])
def phone(request):
    return request.getfixturevalue(request.param)
