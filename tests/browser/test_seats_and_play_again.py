"""A car that joined by mistake, a table with no room, and moving on to the next table."""

import json

import pytest
from playwright.sync_api import expect

from rules.colours import COLOURS

WAITING_TAPS = "Object.keys(localStorage).filter((key) => key.startsWith('tap '))"
SMALL = {"width": 320, "height": 568}


@pytest.fixture
def night_over(driving):
    """Anna may tap Play again too."""
    anna, host = driving(shared_scoring=True)
    host.log("end")
    anna.sees("Play again")
    return anna, host


def remove_car(hand):
    hand.tap('#dialog summary:text-is("Remove from the table")')
    hand.check("removing-a-car")
    hand.tap('#dialog button:text-is("Remove from the table")')


@pytest.mark.parametrize("game", ["rallyman", "heat"])
def test_a_driver_who_joined_twice_removes_the_second_car_and_asks_for_the_first(driving, hand, game):
    _anna, host = driving(game)
    again = hand(**SMALL).visit("/")
    again.page.fill("[name=code]", f"Come and play! {again.server.name}/t/{host.code}/results?part=1")
    again.press("Join")
    again.page.fill("#join-name", "Ánna")
    again.tap("#join-green")
    again.sees("Anna is already at this table. Is this you?", "#refusal")
    again.press("No, it is another driver")
    again.sees("Ánna", ".dashboard, .cockpit")
    again.tap("[aria-label=Menu]")
    again.tap('#dialog a:has-text("Ánna")')
    remove_car(again)
    again.tap('#seat button:has-text("Anna")')
    again.sees("Ask a friend to tap Allow")
    assert list(host.state["cars"]) == ["red", "blue"]


def test_a_driver_is_told_that_the_host_has_removed_her_and_that_the_table_is_full(hand, server):
    opened = server.phone().open("heat")
    anna = hand(**SMALL).join(f"/t/{opened.code}", "Anna", "red")
    opened.join("blue").log("start")
    host = hand()
    host.context.add_cookies(
        [{"name": n, "value": v, "url": server.name} for n, v in opened.client.cookies.items()]
    )
    host.visit(f"/t/{opened.code}/host").tap('[aria-label="More for Anna"]')
    remove_car(host)
    anna.sees("The host has removed Anna from this table.", "#notices")
    for colour in set(COLOURS) - {"blue"}:
        opened.log("join", car=colour, name=colour, no_phone=True)
    anna.sees("This table is full.", "#seat")
    anna.check("removed-and-full")
    anna.tap("#removed [aria-label=Close]")
    expect(anna.page.locator("#notices")).to_be_hidden()


def test_play_again_leaves_no_tap_behind(night_over):
    anna, _host = night_over
    anna.check("play-again")
    anna.press("Play again")
    anna.sees("Lobby")
    assert anna.page.evaluate(WAITING_TAPS) == []


def test_play_again_with_no_signal_says_so_and_does_not_wait(night_over):
    anna, _host = night_over
    anna.context.set_offline(True)
    anna.link_is("lost")
    anna.press("Play again")
    anna.sees("That needs a connection.", "#dialog")
    assert anna.page.evaluate(WAITING_TAPS) == []


def test_a_play_again_tap_that_was_left_on_the_phone_opens_no_table(night_over):
    anna, host = night_over
    table = f"/t/{host.code}"
    tap = {"id": "a-b", "number": 1, "body": "seen=4&stage=1&id=a-b", "car": None, "url": f"{table}/again"}
    tap |= {"label": "Play again", "form": "act", "was": [], "tried": True}
    anna.visit("/").page.evaluate(
        "(pair) => localStorage.setItem(...pair)", [f"tap {table} a-b", json.dumps(tap)]
    )
    anna.visit(table).until(lambda: not anna.page.evaluate(WAITING_TAPS), "the tap is let go")
    assert (host.state["next_table"], anna.page.url.endswith(table)) == (None, True)


def test_the_page_stays_until_its_last_tap_is_confirmed(night_over):
    anna, host = night_over
    held = []
    anna.page.route("**/claim?*", lambda route: held.append(route))
    anna.tap("[aria-label=Menu]")
    anna.press("Get my car back")
    anna.tap('#dialog button:has-text("Bo")')
    anna.press("Play again")
    anna.sees("Bo", "#waiting-list")
    code = host.read(host.post("again"))["code"]
    anna.sees("Go to the new table", "#notices")
    anna.page.unroute("**/claim?*")
    expect(anna.page).to_have_url(f"{anna.server.name}/t/{code}")
    assert (bool(held), anna.page.evaluate(WAITING_TAPS)) == (True, [])
