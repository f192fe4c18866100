"""A table's page carries its styles the first time that a phone opens one."""

import hashlib
import re
from base64 import b64encode

import pytest

from tests.phone import Phone

STYLE = re.compile(r"(?s)<style>(.*?)</style>")


@pytest.fixture
def phone(app):
    return lambda code=None: Phone(app.test_client(), code)


def linked_sheets(page):
    """A browser fetches nothing that is inside a `<template>`."""
    live = re.sub(r"(?s)<template.*?</template>", "", page.text)
    return re.findall(r'<link rel="stylesheet" href="(.+?)"', live)


@pytest.mark.parametrize("game", ["rallyman", "heat"])
def test_the_first_page_carries_the_same_styles_that_the_next_links_to(phone, game):
    guest = phone(phone().open(game).code)
    first, second = guest.page(), guest.page()
    sheets = [guest.client.get(url).text for url in linked_sheets(second)]
    assert len(sheets) == 2
    assert (STYLE.findall(first.text), linked_sheets(first)) == (["".join(sheets)], [])
    assert STYLE.findall(second.text) == []


def test_the_policy_allows_the_carried_styles_and_no_others(phone, host):
    guest = phone(host.code)
    first, second = guest.page(), guest.page()
    digest = b64encode(hashlib.sha256(STYLE.search(first.text)[1].encode()).digest()).decode()
    usual = second.headers["Content-Security-Policy"]
    assert "style-src" not in usual
    assert first.headers["Content-Security-Policy"] == f"{usual}; style-src 'self' 'sha256-{digest}'"


def test_the_carried_styles_find_the_font_from_the_tables_address(host):
    (font,) = re.findall(r'url\("(.+?\.woff2.*?)"\)', STYLE.search(host.page().text)[1])
    assert font.startswith("/")
    assert host.client.get(font).mimetype == "font/woff2"


def test_other_pages_and_requests_do_not_use_up_the_first_visit(host):
    for page in (host.client.get("/"), host.page("/screen"), host.page(**{"HX-Request": "true"})):
        assert not STYLE.search(page.text)
    assert host.state["phase"] == "lobby"
    assert STYLE.search(host.page().text)


def test_a_new_release_is_a_first_visit_again(host, monkeypatch):
    host.page()
    monkeypatch.setattr("views.http.first_visit.release", lambda: "the next")
    assert [bool(STYLE.search(host.page().text)) for _ in range(2)] == [True, False]
