"""Random seasons, and the ways that clubs write them down. This shares no code with the reader."""

from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

NAMES = ["Ada", "Ben", "Cy", "Søren", "Hélène", "Иван", "Anna Berg", "Anna Holm", "Di"]
TRACKS = ["USA", "Italy", "France", "Monte", "Forest", "Japan"]
SCALES = [(9, 6, 4, 3, 2, 1), (25, 18, 15, 12, 10, 8, 6, 4, 2), (10, 7.5, 5, 2.5, 1), (12, 9, 7, 5, 3)]
WORDS = [
    {
        "date": "Date",
        "race": "Track",
        "driver": "Driver",
        "places": "Place",
        "points": "Points",
        "times": "Time",
    },
    {"date": "Dato", "race": "Bane", "driver": "Navn", "places": "Plads", "points": "Point", "times": "Tid"},
    {
        "date": "Date",
        "race": "Course",
        "driver": "Pilote",
        "places": "Rang",
        "points": "Pts",
        "times": "Temps",
    },
    {
        "date": "Race date",
        "race": "Event",
        "driver": "Player name",
        "places": "Result",
        "points": "Result",
        "times": "Result",
    },
    {
        "date": "Päivä",
        "race": "Rata",
        "driver": "Kuljettaja",
        "places": "Sija",
        "points": "Pisteet",
        "times": "Aika",
    },
]


@dataclass
class Race:
    day: date
    track: str
    #: Each driver's place and seconds. Both are None for a driver who did not finish.
    finishes: dict


@dataclass
class Sheet:
    text: str
    figures: str
    races: list
    scale: tuple

    def points(self, place):
        return self.scale[place - 1] if place and place <= len(self.scale) else 0

    @property
    def expected(self):
        """Each race's day, and each driver's place, or for a sheet of points their points."""
        value = self.points if self.figures == "points" else lambda place: place
        return sorted(
            (race.day, sorted((name, value(place) or 0) for name, (place, _time) in race.finishes.items()))
            for race in self.races
        )


def a_season(random):
    people, day, races = random.sample(NAMES, random.randint(2, 8)), date(2025, 1, 13), []
    for track in random.sample(TRACKS, random.randint(1, 6)):
        day += timedelta(random.choice([7, 7, 14, 0]))
        came = random.sample(people, max(2, len(people) - random.choice([0, 0, 1, 2])))
        times = sorted(random.sample(range(200, 500), len(came)))
        finishes = {name: (at + 1, times[at]) for at, name in enumerate(came)}
        races.append(Race(day, track, finishes | ({came[-1]: (None, None)} if random.random() < 0.2 else {})))
    return people, races


def a_sheet(seed):
    random = Random(seed)
    people, races = a_season(random)
    figures, words = random.choice(["places", "points", "times"]), random.choice(WORDS)
    sheet = Sheet("", figures, races, random.choice(SCALES) if random.random() < 0.5 else SCALES[0])
    day_as, time_as = (
        random.choice(["%Y-%m-%d", "%d.%m.%Y", "%d/%m/%y"]),
        random.choice(["{}:{:02}", "0:{:02}:{:02}", "{}:{:02}:00"]),
    )

    def cell(race, name):
        if name not in race.finishes:
            return random.choice(["", "-"])
        place, seconds = race.finishes[name]
        if place is None:
            return "DNF"
        return {
            "places": place,
            "points": sheet.points(place),
            "times": time_as.format(*divmod(seconds, 60)),
        }[figures]

    def total(name):
        return sum(sheet.points(race.finishes[name][0]) for race in races if name in race.finishes)

    people = sorted(
        (name for name in people if any(name in race.finishes for race in races)), key=total, reverse=True
    )
    writing = Writing(
        random, people, races, words, words[figures], cell, total, lambda race: f"{race.day:{day_as}}"
    )
    rows = random.choice([row_for_each_start, row_for_each_driver, row_for_each_race])(writing)
    above = random.sample(
        [["Friday Racers 2025"], [], ["Updated 14.6.2025"], ["", "Season"]], random.randint(0, 2)
    )
    below = random.sample([[], ["Next night is at Bo's"], ["* substitute"]], random.randint(0, 2))
    margin, mark = [""] * (random.random() < 0.2), random.choice(";\t,")
    sheet.text = "\n".join(mark.join(map(str, margin + row)) for row in above + rows + below)
    return sheet


@dataclass
class Writing:
    random: Random
    people: list
    races: list
    words: dict
    heading: str
    cell: object
    total: object
    day: object

    def maybe(self, chance=0.5):
        return self.random.random() < chance


def row_for_each_start(w):
    once, has_notes = w.maybe(), w.maybe(0.2)
    rows = [[w.words["date"], w.words["race"], w.words["driver"], w.heading] + ["Notes"] * has_notes]
    for race in w.races:
        for at, name in enumerate(w.random.sample(list(race.finishes), len(race.finishes))):
            when = ["", ""] if once and at else [w.day(race), race.track]
            rows.append([*when, name, w.cell(race, name)] + [w.random.choice(["", "wet"])] * has_notes)
        rows += [[]] * w.maybe(0.2) + [rows[0]] * w.maybe(0.1)
    order = w.random.sample(range(4), 4) if w.maybe() else range(4)
    return [row and [row[at] for at in order] + row[4:] for row in rows]


def row_for_each_driver(w):
    has_ranks, has_totals, has_wins = w.maybe(), w.maybe(), w.maybe(0.15)
    days, tracks = [w.day(race) for race in w.races], [race.track for race in w.races]
    days_once = ["" if at and day == days[at - 1] else day for at, day in enumerate(days)]
    top, under = w.random.choice(
        [
            (days, None),
            ([f"{track} {day}" for track, day in zip(tracks, days, strict=True)], None),
            (days_once, tracks),
            (tracks, days),
        ]
    )
    left, right = ["Pos"] * has_ranks + [w.words["driver"]], ["Wins"] * has_wins + ["Total"] * has_totals
    if under is None:
        rows = [left + top + right]
    elif w.maybe():
        rows = [left + top + right, [""] * len(left) + under]
    else:
        rows = [[""] * len(left) + top, left + under + right]
    for name in w.people if has_ranks or w.maybe() else sorted(w.people):
        rank = 1 + sum(w.total(other) > w.total(name) for other in w.people)
        wins = sum(race.finishes.get(name, [0])[0] == 1 for race in w.races)
        rows.append(
            [rank] * has_ranks
            + [name, *(w.cell(race, name) for race in w.races)]
            + [wins] * has_wins
            + [w.total(name)] * has_totals
        )
    label = w.random.choice(["Players", "Average", "Round", None, None])
    return rows + [[""] * has_ranks + [label, *(len(race.finishes) for race in w.races)]] * bool(label)


def row_for_each_race(w):
    rows = [[w.words["date"], w.words["race"], *w.people]]
    rows += ([w.day(race), race.track, *(w.cell(race, name) for name in w.people)] for race in w.races)
    return rows + [["Total", "", *map(w.total, w.people)]] * w.maybe()
