"""Every figure that a Heat screen shows before a tap is what logging that tap gives."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random
from urllib.parse import urlencode

import pytest

from models.table.store import store
from rules.heat.board.conditions import SKIES, TOKENS
from rules.heat.board.track import boxed_tracks
from rules.heat.seasons import PRINTED
from rules.log import Author
from tests.rules.heat.test_risk import by_brute_force
from tests.rules.heat_table import EVENTS, WHOLE_TRACKS
from tests.web.heat.test_tables import words

CARS = ["red", "blue", "green"]
GARAGE = ("heat_cost", "extra_speed", "extra_cooling", "extra_slipstream", "extra_move", "adjust")
SITUATIONS = 4


def query(fields):
    return urlencode({name: str(value).lower() for name, value in fields.items()})


def fields_of(html):
    """What a form would send, for the inputs that Heat's forms have."""
    inputs = (
        dict(re.findall(r'([\w-]+)(?:="([^"]*)")?', tag)) for tag in re.findall("<input ([^>]*)>", html)
    )
    sent = (each for each in inputs if each["type"] in ("hidden", "number") or "checked" in each)
    return {each["name"]: each["value"] for each in sent if each.get("value")}


def prices_in(html):
    """The price on each speed's button: the heat, or "spin"."""
    found = re.findall(r"<b>(\d+)</b><small>(free|spin|pay \d+)</small>", html)
    return {
        int(at): {"free": 0, "spin": "spin"}.get(price, price[4:] and int(price[4:])) for at, price in found
    }


def odds_in(html):
    found = re.findall(r"<span>(free|spin|pay \d+)</span><b>[^<]*</b><small>([\d/]+)</small>", html)
    names = {"free": 0, "spin": "spin"}
    return Counter({names[name] if name in names else int(name[4:]): Fraction(part) for name, part in found})


def note_on(html, label):
    return re.search(rf">{label}(?:</b>)?<small>([^<]*)</small>", html)[1]


def figures_in(note):
    return [int(figure) for figure in re.findall(r"\d+", note)] or ([0] if note == "free" else [])


class Red:
    """The red car in a race. Its taps are logged on a copy of the table, and then read."""

    def __init__(self, app, host):
        self.app, self.host = app, host

    def look(self):
        with self.app.app_context():
            self.game_log = store().load(self.host.code).game_log
        return self.game_log.game.race

    def form(self, **turn):
        """The form as it is drawn for these picks, and then again for what it holds."""
        first = self.host.page(f"/turn?car=red&{query(turn)}").text
        return self.host.page(f"/turn?{query(fields_of(first))}").text

    def odds(self, form, **picks):
        """The odds dialog, opened from the turn form and then changed in the dialog itself."""
        opened = self.host.page(f"/risk?{query(fields_of(form))}").text
        return self.host.page(f"/risk?{query(fields_of(opened) | picks)}").text

    def logs(self, before=(), **turn):
        game_log = self.game_log
        extra = {"extra_cooled": True} if turn.get("extra_cooling") else {}
        for action in (*before, {"kind": "turn", **turn, **extra}):
            number = game_log.latest + 1
            game_log = game_log.play(game_log.parse({**action, "car": "red", "override": True}), Author())
        return game_log.current(number)

    def objections(self, **turn):
        return {mark.reason for mark in self.logs(**turn).marks} - {"second_turn"}

    def price(self, **turn):
        """The heat that leaves the engine, apart from any that has a button or a stepper of its own."""
        fact = self.logs(**turn).fact
        return "spin" if fact.spun_at else fact.engine + sum(m.change for m in fact.heat) - fact.engine_after

    def heat_for(self, *whys, **turn):
        return -sum(move.change for move in self.logs(**turn).fact.heat if move.why in whys)

    def may_cool(self, **turn):
        legal = (
            heat for heat in range(9, 0, -1) if not about("cool|full", self, **turn | {"cooldown": heat})
        )
        return next(legal, 0)


def about(pattern, red, **turn):
    return {reason for reason in red.objections(**turn) if re.search(pattern, reason)}


@pytest.fixture
def race(app, phone):
    def start(event=None, own=(), order=CARS, **settings):
        year, number = event.split(".") if event else (None, 1)
        host = phone().open("heat", season=year, odds=True, garage=True, **{"depth": "full", **settings})
        host.join("red").join("blue").join("green")
        for _ in range(int(number) - 1):
            host.log("result", order=["red"])
        host.log("start", order=order, settings=dict(own))
        return Red(app, host)

    return start


def somewhere(red, random):
    """Put red just before a corner, the start line or the flag, behind the other cars.

    Return a turn's fields.
    """
    settings = red.look().settings
    track = settings.track
    line = random.choice([track.spaces, random.choice(track.corners).after])
    space = line + random.randrange(settings.race_laps) * track.spaces - random.randint(0, 7)
    gear, ahead = random.randint(1, 4), min(settings.finish, space + random.randint(1, 8))
    red.host.log("correct", car="red", space=space, gear=gear, engine=random.randint(0, 6), override=True)
    for colour in ("blue", "green"):
        red.host.log("correct", car=colour, space=ahead - random.randint(0, 1), override=True)
    turn = {"gear": random.choice([near for near in range(1, 5) if abs(near - gear) <= 2])}
    rare = {"boost": random.randint(1, 4), "cooldown": 1, "slipstream": True, "adrenaline": True}
    allowed = {"cooldown": turn["gear"] < 3, "adrenaline": red.look().turn_order.has_adrenaline("red")}
    chances = {name: 0.3 if allowed.get(name, True) else 0.1 for name in rare}
    turn |= {name: value for name, value in rare.items() if random.random() < chances[name]}
    turn |= {name: random.randint(1, 2) for name in GARAGE if random.random() < 0.12}
    return turn | ({"engine": random.randint(0, 5)} if random.random() < 0.1 else {})


def full_races(race, event):
    """Red drives first, or else last and with adrenaline. Japan stands in for a track with no spaces."""
    random, (year, number) = Random(event), event.split(".")
    printed = PRINTED[year][int(number) - 1][0]
    track = boxed_tracks()[printed if printed in WHOLE_TRACKS else "japan"]
    own = {"track": track.id, "road": random.choices(["weather", *TOKENS], k=len(track.corners))}
    order = random.choice([CARS, CARS[::-1]])
    red = race(event, own, order, weather=random.choice(SKIES))
    for colour in order[: order.index("red")]:
        red.host.log("skip", car=colour)
    for _ in range(SITUATIONS):
        yield red, somewhere(red, random), random


@pytest.mark.parametrize("event", EVENTS)
def test_in_a_full_race_each_button_says_what_its_tap_would_log(race, event):
    for red, turn, random in full_races(race, event):
        unpicked = red.form(**turn)
        prices = prices_in(unpicked)
        assert prices == {speed: red.price(**turn, speed=speed) for speed in prices}, turn
        turn["speed"] = random.choice(list(prices))
        form = red.form(**turn)
        assert prices_in(form) == prices
        for gear in range(1, 5):
            shifted, note = turn | {"gear": gear, "engine": 5}, note_on(form, f"Gear {gear}")
            assert (note == "too far") == bool(about("too_far", red, **shifted))
            assert note == "too far" or sum(figures_in(note)) == red.heat_for("shift", "flood", **shifted)
        for name in ("adrenaline", "slipstream"):
            barred = bool(about(name, red, **turn | {name: True}))
            assert barred != note_on(form, name.capitalize()).startswith("+"), turn
        for shown in (form, unpicked):
            check_the_options(red, turn, shown, exactly=shown is form)


def check_the_options(red, turn, form, exactly):
    """Before the speed is picked, a button must allow for whatever any speed would bring."""
    if "cooldown" not in turn:
        shown, allowed = sum(figures_in(note_on(form, "Cool"))), red.may_cool(**turn)
        assert shown == allowed if exactly else shown >= allowed, turn
    if "boost" not in turn and not about("empty", red, **turn | {"boost": 1}):
        shown = figures_in(note_on(form, "Boost"))
        cost = red.heat_for("boost", **turn, boost=1)
        assert shown == [cost] if exactly else cost in shown, turn
    before, after = (red.logs(**turn | {"slipstream": taken, "engine": 30}).fact for taken in (False, True))
    if (shown := figures_in(note_on(form, "Slipstream"))) and not (before.spun_at or after.spun_at):
        goes_to = [before.spot.space + spaces for spaces in range(min(shown), max(shown) + 1)]
        blocked = any(not red.game_log.game.race.spaces.has_room(space, ["red"]) for space in goes_to)
        assert blocked or about("empty|cool|full", red, **turn) or after.spot.space in goes_to, turn


@pytest.mark.parametrize("event", EVENTS)
def test_in_a_full_race_the_odds_are_those_of_logging_each_flip(race, event):
    answered = 0
    for red, turn, random in full_races(race, event):
        turn["speed"], stress = random.randint(3, 5), random.randint(0, 2)
        will_boost = "boost" not in turn and stress < 2 and random.random() < 0.5
        dialog = red.odds(red.form(**turn), stress=stress, **({"boost": True} if will_boost else {}))
        turns = {
            cards: turn
            | {"speed": turn["speed"] + sum(cards[:stress])}
            | dict(zip(["boost"], cards[stress:], strict=False))
            for cards in product(range(1, 5), repeat=stress + will_boost)
        }
        if not odds_in(dialog):
            assert any(red.objections(**flipped) for flipped in turns.values()), turn
            continue
        prices = {cards: red.price(**as_allowed(red, flipped)) for cards, flipped in turns.items()}
        assert odds_in(dialog) == by_brute_force((3, 3, 3, 3), stress + will_boost, prices.get), turn
        answered += 1
    assert answered


def as_allowed(red, turn):
    """A driver who has seen the flips takes as much of each option as the rules then allow."""
    if about("cool|full", red, **turn):
        wanted = turn.get("cooldown", 0) + turn.get("extra_cooling", 0)
        turn = turn | {"extra_cooled": False}
        turn |= {"cooldown": min(wanted, red.may_cool(**turn))}
    if about("empty", red, **turn):
        turn = turn | {"boost": 0}
    return turn | ({"slipstream": False} if about("slipstream", red, **turn) else {})


@pytest.mark.parametrize("event", EVENTS)
def test_with_corners_only_the_prices_and_the_odds_are_what_would_be_logged(race, event):
    random, red = Random(event), race(event, depth="corners", weather="snow", draw_road=True)
    for _ in range(3):
        red.host.log("correct", car="red", engine=random.randint(3, 6))
        turn = {"corners": random.randint(1, len(red.look().settings.track.corners))}
        turn |= {name: random.randint(1, 2) for name in ("adjust", "heat_cost") if random.random() < 0.4}
        form = red.form(**turn)
        assert prices_in(form) == {speed: red.price(**turn, speed=speed, gear=1) for speed in range(36)}
        speed, boost = random.randint(0, 6), random.random() < 0.5
        taps = [{"kind": "engine", "why": "boost"}] * boost
        prices = {n: red.price(before=taps, **turn, speed=speed + n, gear=1) for n in range(1, 9)}
        dialog = red.odds(form, speed=speed, stress=1, boost=boost or "")
        assert odds_in(dialog) == by_brute_force((3,) * 4, 1 + boost, lambda cards, p=prices: p[sum(cards)])


def placed(red, **shown):
    red.host.log("correct", car="red", **shown)
    return red.look().settings.track


def test_the_odds_keep_a_boost_that_is_already_picked(race):
    red = race(track="usa")
    placed(red, space=red.look().settings.track.corners[0].after - 6, gear=3, engine=1)
    form = red.form(gear=3, speed=6, boost=4)
    assert "and spin" in form
    assert odds_in(red.odds(form)) == Counter(spin=1)
    assert odds_in(red.odds(form, boost="")) == Counter({0: 1})


def test_the_odds_count_a_garage_cards_cooling_and_say_so(race):
    red = race(track="usa")
    placed(red, space=red.look().settings.track.corners[0].after - 6, gear=3, engine=0)
    dialog = red.odds(red.form(gear=3, speed=9, extra_cooling=2))
    assert odds_in(dialog) == Counter({2: 1})
    assert "Also counted: Extra cooling 2." in words(red.host.page(f"/risk?{query(fields_of(dialog))}"))


def test_a_nudged_landing_counts_for_its_own_speed_and_for_no_flip(race):
    red = race(track="usa")
    line = red.look().settings.track.corners[0].after
    placed(red, space=line - 8, gear=3)
    form = red.form(gear=3, speed=8, space=line + 1, _landing=line)
    assert (prices_in(form)[7], prices_in(form)[8], "Pay 1 heat and move" in form) == (0, 1, True)
    assert odds_in(red.odds(form)) == Counter({1: 1})
    assert odds_in(red.odds(form, speed=7)) == Counter({0: 1})
    assert odds_in(red.odds(form, stress=1)) == Counter(dict.fromkeys((2, 3, 4, 5), Fraction(1, 4)))


def test_a_speed_that_ends_a_lap_in_the_netherlands_of_1965_costs_the_worn_heat(race):
    red = race("1965.4")
    placed(red, space=red.look().settings.track.spaces - 1)
    assert [prices_in(red.form(gear=1))[speed] for speed in (1, 2)] == [0, 1]
    assert odds_in(red.odds(red.form(gear=1, speed=0), stress=1)) == {
        0: Fraction(1, 4),
        1: Fraction(3, 4),
        "spin": 0,
    }


def test_before_the_speed_a_button_does_not_promise_what_holds_only_where_the_car_stands(race):
    red = race(track="usa", weather="cloud", road=["free_boost", "weather", "slipstream", "overheat"])
    corners = red.look().settings.track.corners
    placed(red, space=corners[1].after - 2, engine=3)
    notes = [note_on(red.form(gear=1, **picks), "Boost") for picks in ({}, {"speed": 2}, {"speed": 3})]
    assert notes == ["0–1 heat", "free", "1 heat"]
    placed(red, space=corners[2].after - 2)
    assert [note_on(red.form(gear=1), label) for label in ("Cool", "Slipstream")] == ["up to 3", "+2–3"]
    assert note_on(red.form(gear=1, speed=2), "Cool") == "cloud"


def test_the_odds_cool_only_for_the_flips_that_end_in_the_rain(race):
    red = race(track="usa", weather="rain", road=["weather", "overheat", "overheat", "overheat"])
    placed(red, space=red.look().settings.track.corners[0].after - 7, gear=3, engine=0)
    dialog = red.odds(red.form(gear=3, speed=6, cooldown=1), stress=1)
    assert odds_in(dialog) == {0: Fraction(1, 4), 1: Fraction(1, 4), "spin": Fraction(1, 2)}


@pytest.mark.parametrize("depth", ["corners", "full"])
def test_a_match_shows_a_legend_where_the_host_pointed_and_not_where_it_then_moves(phone, depth):
    host = phone().open("heat", track="usa", depth=depth).join("red")
    host.log("legend", car="blue")
    host.log("start", order=["red", "blue"])
    line = boxed_tracks()["usa"].corners[1].after
    cars = {"red": {"space": 3}, "blue": {"space": line - 9}}
    pointed = {f"cars.{colour}.space": shown["space"] for colour, shown in cars.items()}
    dialog = host.page(f"/match?_for=red&{query(pointed)}")
    assert re.search(r"Legend 1, race 1: space 12, before corner 1 → space 9, before corner 2", words(dialog))
    host.log("match", cars=cars)
    host.log("reveal")
    assert host.state["cars"]["blue"]["space"] > line - 9
    assert re.search(
        r"Legend 1, race 1: space 12, before corner 1 → space 9, before corner 2", words(host.page("/log"))
    )
