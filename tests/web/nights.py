"""Nights that use every kind of entry, played through the HTTP interface."""

from tests.rules.table import NAMES

MARKUP = "<i id=x>\"'&"


def seat(host, cars, suffix=""):
    for colour in cars:
        host.log("join", car=colour, name=NAMES[colour] + suffix)


def rally(host, suffix=""):
    """Yields after each step."""
    stages = [{"route": f"J0-J4{suffix}", "assistance": False}, {"surface": "mixed"}, {}]
    host.open("rallyman", title=f"Friday{suffix}", stages=stages, odds=True)
    yield
    seat(host, ["red", "blue", "green"], suffix)
    steps = [
        ("line_up", {}),
        ("tyres", {"car": "red", "tyres": "snow"}),
        ("start", {}),
        ("turn", {"car": "red", "dice": "1 2 3 G 4 5", "attack": True}),
        ("turn", {"car": "red", "dice": "3", "override": True, "spent": 2}),
        ("turn", {"car": "red", "crash": True, "damage": 1, "punctures": 1}),
        ("spare", {"car": "red"}),
        ("amend", {"entry": 7, "gear": 5, "rolled": 5}),
        ("finish", {"car": "red"}),
        ("puncture", {"car": "blue"}),
        ("retire", {"car": "blue"}),
        ("tally", {"car": "green", "cards": {"2": 3, "5": 4}, "crashes": 1, "tokens": 9}),
        ("start", {}),
        ("join", {"car": "yellow", "name": "Søren"}),
        ("rename", {"car": "blue", "name": f"Bodil{suffix}"}),
        ("missed_card", {"car": "red", "gear": 2, "stage": 1}),
        ("undo", {"entry": 11}),
        ("tally", {"car": "red", "time": "6:16"}),
        ("leave", {"car": "green"}),
        ("end_stage", {}),
        ("configure", {"settings": {"spare_time": 45}}),
        ("start", {}),
        ("notes", {"corners": "3/4/2 2"}),
        ("note", {"corner": 2, "inner": 4, "insert": True}),
        ("turn", {"car": "red", "gear": 3, "corners": "1-2-shortcut-dirt,2-3-inner"}),
        ("dirt", {"car": "blue", "corner": 2}),
        ("tally", {"car": "yellow", "time": 280}),
        ("end", {}),
    ]
    for kind, fields in steps:
        host.log(kind, **fields)
        yield


def later_edition(host, edition, suffix=""):
    stages = [{"route": f"201a 214b{suffix}", "corners": "2/3/2 4 3"}, {}]
    host.open("rallyman", title=suffix, edition=edition, stages=stages, odds=True)
    yield
    seat(host, ["red", "blue"], suffix)
    own = {
        "dirt": [("sisu_token", {"car": "red"}), ("turn", {"car": "red", "sisu": True})],
        "gt": [
            ("turn", {"car": "red", "crash": True, "gear_00": True, "weather_change": True}),
            ("turn", {"car": "red", "dice": "1", "pit": "repairs", "tyres": "rain", "secured": 1}),
        ],
    }
    steps = [
        ("start", {"order": ["red", "blue"]}),
        ("turn", {"car": "red", "dice": "1 2 3 4 5 C", "attack": True, "corners": "1-2-inner"}),
        (
            "turn",
            {"car": "red", "dice": "5 B 3 C", "crash": True, "lost_brake": 1, "corners": "2-5,3-3-outer"},
        ),
        *own[edition],
        ("turn", {"car": "blue", "gear": 3, "corners": "1-3-outer"}),
        ("finish", {"car": "red"}),
        ("finish", {"car": "blue"}),
    ]
    for kind, fields in steps:
        host.log(kind, **fields)
        yield


def heat(host, suffix=""):
    road = ["overheat", "weather", "limit_up", "free_boost"]
    host.open(
        "heat",
        title=f"Cup{suffix}",
        depth="full",
        weather="snow",
        road=road,
        press=[2],
        garage=True,
        laps=1,
        odds=True,
    )
    yield
    seat(host, ["red", "blue", "green"], suffix)
    on_the_board = {"lap": 1, "corner": 1, "race_line": True, "gear": 3, "engine": 2}
    own_track = {"name": f"Ours{suffix}", "spaces": 40, "corners": [{"after": 9, "limit": 4}]}
    steps = [
        ("legend", {"car": "black", "boost": 1}),
        ("start", {"order": ["red", "blue", "green", "black"]}),
        ("turn", {"car": "red", "gear": 3, "speed": 9, "boost": 1, "extra_speed": 3, "adjust": 4, "paid": 1}),
        ("turn", {"car": "blue", "gear": 2, "cluttered": True}),
        ("skip", {"car": "green"}),
        ("amend", {"entry": 6, "gear": 3, "speed": 12, "boost": 1}),
        ("settle", {"car": "red", "waive": True}),
        ("correct", {"car": "blue", "space": 30, "gear": 4, "engine": 2}),
        ("turn", {"car": "blue", "gear": 4, "speed": 12}),
        ("turn", {"car": "green", "gear": 4, "speed": 5, "slipstream": True, "override": True}),
        ("corners_only", {}),
        ("legends_round", {}),
        ("legend_blocked", {"car": "black"}),
        ("engine", {"car": "red", "why": "cooldown"}),
        ("turn", {"car": "green", "corners": [2], "speed": 5, "paid": 1}),
        ("settle", {"car": "green"}),
        ("finish", {"car": "green"}),
        ("corners_only", {"engines": False}),
        ("corner", {"corners": [2], "speed": 7}),
        (
            "match",
            {
                "cars": {
                    car: on_the_board | {"number": 14 + at} for at, car in enumerate(["red", "blue", "black"])
                }
            },
        ),
        ("turn", {"car": "red", "gear": 3, "speed": 8}),
        ("retire", {"car": "blue"}),
        ("leave", {"car": "black"}),
        ("result", {"order": ["blue", "red"]}),
        ("start", {"settings": {"track": own_track, "depth": "corners", "points": [5, 1]}}),
        ("finish", {"car": "red"}),
        ("end_race", {}),
        ("configure", {"settings": {"season": "1966", "season_press": [None, [1, 2]]}}),
        *[("result", {"order": ["red", "green"]})] * 3,
        ("start", {}),
        ("load", {"car": "red", "more": True}),
        ("engine", {"car": "red", "why": "gravel"}),
        ("end_race", {}),
        ("end", {}),
    ]
    for kind, fields in steps:
        host.log(kind, **fields)
        yield


NIGHTS = {"rallyman": rally, "heat": heat}


def played(game, host):
    for _ in NIGHTS[game](host):
        pass
    return host
