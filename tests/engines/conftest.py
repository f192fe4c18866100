import pytest

from tests.engines import browsers
from tests.engines.desktop import desktop, own_home
from tests.engines.hand import Hand


@pytest.fixture
def screen(tmp_path):
    with desktop(tmp_path / "home") as environment:
        yield environment


@pytest.fixture(params=["webkit", "firefox"])
def phone(request, server, tmp_path):
    """A small phone on the home page, in each engine."""
    if request.param == "webkit":
        browser = browsers.webkit(server, request.getfixturevalue("screen"))
    else:
        browser = browsers.firefox(server, own_home(tmp_path / "home"))
    with browser as driver:
        hand = Hand(driver, server).visit("/").resize(360, 640)
        yield hand
        assert hand.errors() == []
