"""A third game, a damaged table and a crowded server, by touch."""

import sqlite3
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.hand import Hand
from tests.running import ROOT, Server


def test_a_third_game_is_hosted_joined_played_and_put_right(browser, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    with Server(tmp_path / "data", command=(sys.executable, "-m", "tests.sprint")) as server:
        host, anna = Hand(browser, server).visit("/"), Hand(browser, server)
        host.press("Start a sprint")
        host.press("Open the table")
        anna.join(host.scan(), "Anna", "red")
        host.press("Start with 1 car")
        anna.tap('.button-grid button:text-is("6")')
        host.sees("6", ".standings")
        anna.tap('.button-grid button:text-is("6")')
        anna.sees("Nobody rolls two sixes in a row.", "#refusal")
        anna.press("Log it anyway")
        host.sees("Play again")
        anna.visit(f"{anna.page.url}/log").press("Fix")
        anna.sees("space 12 → 6", "#dialog")
        anna.check("third-game")
        anna.tap('#dialog button:has-text("Undo")')
        expect(host.page.locator("body")).not_to_contain_text("Play again")
        for used in (host, anna):
            used.context.close()
        assert host.errors + anna.errors == []


@pytest.mark.own_server
def test_the_owner_pages_through_tables_and_clears_the_damaged_and_the_empty(hand, server):
    for _ in range(22):
        server.phone().open()
    owner = hand(width=320, height=568).visit(server.owner_path)
    code = owner.api().open().join("red").code
    owner.visit(f"/t/{code}").link_is("live")
    server.kill()
    with closing(sqlite3.connect(server.folder / "codriver.sqlite3")) as database, database:
        database.execute("UPDATE entries SET record = substr(record, 2)")
    server.start()
    owner.sees("This table is damaged")
    owner.check("damaged-table")
    owner.press("To the home page")
    owner.find("text=Damaged, and cannot be opened").scroll_into_view_if_needed()
    owner.check("damaged-listed")
    with owner.page.expect_download() as download:
        owner.press("Export what is left")
    assert download.value.suggested_filename == f"codriver-damaged-{code}.json"
    owner.press("All tables and records")
    owner.check("owner-first-page")
    owner.press("Older")
    expect(owner.page.locator("#tables li")).to_have_count(3)
    owner.check("owner-last-page")
    owner.press("Delete all empty tables")
    owner.check("clear-empty")
    owner.press("Delete for good")
    expect(owner.page.locator("#tables li")).to_have_count(1)
    owner.visit("/").press("Delete")
    owner.press("Delete for good")
    expect(owner.page.locator("body")).not_to_contain_text("Your tables")
