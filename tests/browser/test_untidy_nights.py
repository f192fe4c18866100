"""An untidy night in the browser comes out as it does on paper. UNTIDY_SEEDS=7,100-199 picks the nights."""

import os
from random import Random

import pytest

from tests.browser.hand import Hand
from tests.browser.untidy.heat_corners import CornersOnly
from tests.browser.untidy.heat_full import FullRace
from tests.browser.untidy.phone import prepare
from tests.browser.untidy.rally_table import Rally2009, RallyDirt, RallyGT

TABLES = (CornersOnly, FullRace, Rally2009, RallyDirt, RallyGT)


def seeds():
    spans = (span.split("-") for span in os.environ.get("UNTIDY_SEEDS", "0-4").split(","))
    return [seed for span in spans for seed in range(int(span[0]), int(span[-1]) + 1)]


def table_for(seed):
    return TABLES[seed % len(TABLES)]


@pytest.fixture(scope="module")
def hands(browser, shared_server):
    both = [prepare(Hand(browser, shared_server)) for _ in range(2)]
    yield both
    for hand in both:
        hand.context.close()


@pytest.mark.parametrize("seed", seeds(), ids=lambda seed: f"{table_for(seed).__name__}-{seed}")
def test_an_untidy_night_comes_out_as_on_paper(hands, seed):
    story = [f"UNTIDY_SEEDS={seed} plays this night again."]
    table = table_for(seed)(Random(seed), hands, story)
    try:
        table.play()
        assert [error for hand in hands for error in hand.errors] == []
    except Exception:
        story += (f"{phone.name}'s phone shows: {phone.read('body')}" for phone in table.phones)
        raise
    finally:
        print("\n".join(story))
        for hand in hands:
            hand.errors.clear()
