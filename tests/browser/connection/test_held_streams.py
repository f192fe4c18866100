"""Following a table through a proxy or a tunnel that holds streams back, or answers for the server."""

import pytest
from playwright.sync_api import expect

from tests.browser.rallyman.test_rally import card

WATCH_THE_LINK = """() => {
  window.links = new Set();
  const note = () => links.add(document.body.dataset.link);
  new MutationObserver(note).observe(document.body, { attributes: true });
}"""


@pytest.fixture
def held_back(driving):
    anna, host = driving()
    streams = []
    anna.context.route("**/events*", lambda route: streams.append(route))
    anna.reload()
    return anna, host, streams


def test_a_phone_whose_stream_never_answers_follows_and_stays_live(held_back):
    anna, host, streams = held_back
    host.log("turn", gear=2)
    anna.sees("0:40", ".timing")
    anna.link_is("live")
    anna.page.evaluate(WATCH_THE_LINK)
    tried = len(streams)
    anna.until(lambda: len(streams) > tried, "the stream is tried again")
    host.log("turn", gear=2)
    anna.sees("1:20", ".timing")
    assert anna.page.evaluate("[...links]") == ["live"]


def test_a_view_that_was_held_back_does_not_replace_a_newer_one(held_back):
    anna, host, streams = held_back
    old = anna.api().page("", **{"HX-Request": "true"}).text.replace("\n", " ")
    anna.link_is("live")
    tried = len(streams)
    anna.until(lambda: len(streams) > tried, "the stream is tried again")
    card(anna, 3)
    anna.sees("Turn 1: gear 3")
    anna.context.route("**/*version=*", lambda route: route.fulfill(status=204))
    with anna.page.expect_request("**/events*"):
        streams[-1].fulfill(content_type="text/event-stream", body=f"data: {old}\n\n")
    anna.sees("Turn 1: gear 3")
    assert host.state["cars"]["red"]["turns"] == 1


@pytest.mark.parametrize("status", [200, 404])
def test_a_page_that_is_not_the_servers_is_no_sign_of_life_and_costs_no_page(held_back, status):
    anna, _, _ = held_back
    anna.link_is("live")
    anna.context.route("**/t/*", lambda route: route.fulfill(status=status, body="<h1>Tunnel closed</h1>"))
    anna.link_is("lost")
    expect(anna.page.locator(".dashboard")).to_be_visible()
