"""A replay guards only the rules that its nights met, so each recording must have met all of these."""

import pytest

from tests.web.recordings import RECORDINGS

WEATHERS = ("sun", "cloud", "rain", "storm", "fog", "snow")
TOKENS = ("limit_up", "limit_down", "overheat", "slipstream", "free_boost", "weather")
TRACKS = ("usa", "italy", "france", "great_britain", "japan", "mexico", "spain", "netherlands", "own")
GARAGE = ("adjust", "heat_cost", "extra_cooling", "extra_speed", "extra_slipstream", "extra_move")
#: By the first format that has them, and by game.
WANTED = {
    1: {
        "both": {
            "kind": {
                "join",
                "rename",
                "line_up",
                "start",
                "undo",
                "retire",
                "leave",
                "configure",
                "end",
                "finish",
            },
            "entry": {"amends", "marks", "by"},
            "ends": {"racing", "finished"},
            "state": {"latecomer", "gone home"},
        },
        "rallyman": {
            "kind": {"turn", "tally", "missed_card", "puncture", "spare", "tyres", "end_stage"},
            "edition": {"2009", "dirt"},
            "damage": {"top_gear", "dice_count"},
            "retirement": {"penalty", "out"},
            "surface": {"asphalt", "snow", "mixed"},
            "assistance": {True, False},
            "crash_time": {60, 75},
            "card": {"gear", "crash", "sisu"},
            "turn": {"dice", "earned", "spent", "damage", "punctures", "lost_coast", "lost_brake"},
            "state": {"third flat", "2009 wreck", "dirt wreck", "penalty time", "penalty decides a rank"},
        },
        "heat": {
            "kind": {"turn", "legend", "skip", "engine", "correct", "settle", "match", "corners_only"}
            | {"result", "end_race"},
            "weather at full": {None, *WEATHERS},
            "weather at corners": {None, *WEATHERS},
            "weather": {"draw"},
            "track at full": set(TRACKS),
            "track at corners": set(TRACKS),
            "road": set(TOKENS),
            "deck that moved a Legend": {"app", "table"},
            "turn": {"boost", "cooldown", "adrenaline", "slipstream", "cluttered", "effects", *GARAGE}
            | {"spun_at", "stress", "sponsors", "owes"},
            "settle": {"amount", "waived"},
            "state": {"changed points", "two abreast"},
        },
    },
    2: {
        "both": {"kind": {"return"}, "entry": {"effect", "late tap"}, "undo": {"restores"}},
        "rallyman": {"kind": {"enter"}, "card": {"spare"}, "turn": {"before_tally"}},
        "heat": {
            "finish": {"place"},
            "configure": {"rescore"},
            "turn": {"displaced", "landed"},
            "sent": {"amend apply", "amend order", "turn round"},
        },
    },
    4: {
        "both": {},
        "rallyman": {},
        "heat": {
            "kind": {"legends_round", "legend_blocked", "load"},
            "season": {"1961", "1962", "1963", "1964", "1965", "1966", "draw"},
            "special": {"spin_out", "wear", "own_load", "short_race", "podium_points"},
            "track at corners": {"germany", "south_africa"},
            "turn": {"worn"},
            "corners_only": {"follows_legends"},
            "sent": {"legends_round top_speeds", "engine heat"},
        },
    },
    5: {
        "both": {},
        "rallyman": {
            "kind": {"note", "notes", "dirt", "sisu_token"},
            "edition": {"gt"},
            "surface": {"gravel"},
            "weather": {"dry", "wet"},
            "card": {"pit"},
            "turn": {"corners", "gear_00", "weather_change", "secured", "tyres"},
            "outcome": {"clear", "dirt", "flat"},
            "sent": {"note insert", "note remove", "note merge"},
        },
        "heat": {},
    },
    6: {
        "both": {},
        "rallyman": {},
        "heat": {"kind": {"enter"}, "turn": {"recheck", "after_recheck"}, "settle": {"shares"}},
    },
    7: {
        "both": {},
        "rallyman": {},
        "heat": {
            "kind": {"reveal", "corner"},
            "turn": {"engines_off"},
            "corner": {"stress"},
            "finish": {"behind"},
        },
    },
}


def in_the_log(export):
    part, deck = 0, export["settings"].get("legends_deck")
    for entry in export["entries"]:
        kind, fact = entry["kind"], entry["fact"]
        named = fact.get("stage") or fact.get("race") or part
        part = named if kind in ("start", "result") and "amends" not in entry else part
        yield from [("kind", kind), ("card", fact.get("card"))]
        yield from (("entry", key) for key in entry)
        yield from ((kind, key) for key, value in fact.items() if value)
        if kind == "turn" and named < part and "amends" not in entry:
            yield "entry", "late tap"
        if kind == "turn" and "stage" in fact:
            yield from (("outcome", passed["outcome"]) for passed in fact.get("corners", ()))
        if kind == "join" and fact.get("under_way"):
            yield "state", "latecomer"
        if kind == "legend_move":
            yield "deck that moved a Legend", deck
        if kind == "start" and (race := fact.get("settings")):
            yield f"weather at {race['depth']}", race["weather"]
            yield f"track at {race['depth']}", race["track"]["id"] or "own"
            yield "special", (race.get("event") or {}).get("special")
            yield from (("road", token) for token in race["road"])


def in_the_settings(settings):
    for group in (settings, *settings.get("stages", ())):
        yield from ((name, value) for name, value in group.items() if isinstance(value, str | int))


def in_a_rally(state):
    cars, at = state["cars"].values(), state["stage"] - 1
    slowest = max((car["stages"][at] or 0 for car in cars if car["status"] == "finished"), default=0)
    for car in (car for car in cars if car["status"] == "retired"):
        if car["flats"] == 3:
            yield "third flat"
        if not (car["gear_dice"] and car["top_gear"]):
            yield f"{state['settings']['edition']} wreck"
        if slowest and car["stages"][at] == slowest + 60:
            yield "penalty time"
            ahead = (other for other in cars if other["status"] == "finished" and other["rank"] < car["rank"])
            if any(0 < car["total"] - other["total"] < 60 for other in ahead):
                yield "penalty decides a rank"


def in_a_race(state):
    spaces = [car["space"] for car in state["cars"].values() if car["space"] and car["status"] == "racing"]
    if len(set(spaces)) < len(spaces):
        yield "two abreast"
    if state["settings"]["points"] != [9, 6, 4, 3, 2, 1]:
        yield "changed points"


def met(recording, game):
    for name, night in recording.nights.items():
        if night["state"]["game"] == game:
            export = recording.export(name)
            yield "ends", night["state"]["phase"]
            yield from in_the_log(export)
            yield from in_the_settings(export["settings"])
            yield from (("sent", field) for field in night["fields_sent"])
            for state in night["points"]:
                yield from (("state", what) for what in (in_a_race if game == "heat" else in_a_rally)(state))
                yield from (("state", "gone home") for c in state["cars"].values() if c["status"] == "left")


@pytest.mark.parametrize("game", ["rallyman", "heat"])
@pytest.mark.parametrize("recording", RECORDINGS, ids=str)
def test_the_nights_meet_every_rule(recording, game):
    wanted = set()
    for since, groups in WANTED.items():
        if since <= recording.version:
            for name, values in (*groups["both"].items(), *groups[game].items()):
                wanted |= {(name, value) for value in values}
    assert wanted - set(met(recording, game)) == set()


@pytest.mark.parametrize("recording", RECORDINGS, ids=str)
def test_the_nights_are_long_and_their_state_is_kept_along_the_way(recording):
    nights = recording.nights.values()
    assert {recording.export(name)["version"] for name in recording.nights} == {recording.version}
    assert sum(night["state"]["entry"] for night in nights) >= 2500
    assert all(len(night["points"]) >= night["state"]["entry"] // 60 for night in nights)
