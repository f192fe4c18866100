"""What one cell says: a heading, a place, a time or a date. Other text raises `ValueError`."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache, lru_cache
from typing import Literal

from babel.dates import get_day_names, get_month_names

from rules.club.stored import FIRST_YEAR, LAST_YEAR, LONGEST_TIME, MAX_PLACES
from rules.names import key, letters

Column = Literal["date", "name", "place", "race", "game", "time", "id"]
Order = Literal["dmy", "mdy"]

#: In the app's languages. Of two in one file the earlier wins, except that all of a race's are joined.
#: Neither side of a slash wins: a surname or a first name alone could make one member of two.
HEADINGS: dict[Column, str] = {
    "date": "Date, Dato, Race date, Spilledato, Date de la course, Day, Dag, Jour, Soirée",
    "name": "Driver, Kører, Koerer, Pilote, Pilotes, Driver name, Nom du pilote, Player, Spiller, Joueur, "
    "Joueuse, Joueurs, Nom du joueur, Pseudo, Name, Navn, Nom Prénom, Prénom Nom, Nom/Prénom, Deltager, "
    "Participant, Member, Medlem, Membre",
    "place": "Final position, Position finish, Slutplacering, Position finale, Place finale, Position, "
    "Placering, Place, Plads, Finish, Arrivée, Pos, Rank, Rang, Classement, Clt, Result, Resultat",
    "race": "Race, Løb, Loeb, Course, Manche, Event, Épreuve, Title, Titel, Titre, Rally, Rallye, Spéciale, "
    "Track, Bane, Circuit, Piste, Route, Rute, Parcours",
    "game": "Game, Spil, Jeu",
    "time": "Total time, Time total, Samlet tid, Tid i alt, Tid total, Temps total, Chrono total, Time, Tid, "
    "Temps, Chrono",
    "id": "Result id, Resultat-id, Id du résultat",
}
LANGUAGES = ("en", "da", "fr")
NOT_FINISHED = {
    *("dnf", "didnotfinish", "ret", "retired", "out", "dsq", "dq"),
    *("udgået", "udgaaet", "udgik", "udg", "ude"),
    *("abd", "abandon", "abandonne", "nc", "nonclasse", "disqualifie"),
}
ABSENT = {"dns", "absent", "na", "afbud", "fraværende", "abs", "absente", "forfait", "np", "nonpartant"}
DASHES = "-\u2010\u2011\u2012–—− "
#: What a row or a column that adds up the rest is called.
_SUM = re.compile(
    r"(?:totals?|totalt|antal|number of|i ?alt|samlet|points?|pts|average|gennemsnit)\b.*"
    r"|(?:totaux|cumul|moyenne|(?:nombre|nb\.?) de)\b.*"
    r"|(?:sum|players|drivers|starters|deltagere|kørere|spillere|laps|omgange)\W*"
    r"|(?:somme|joueurs|pilotes|participants|partants|tours)\W*"
)
#: French is often typed without these, above all in capitals.
_UNACCENTED = str.maketrans("éèû", "eeu")
_EXCELS_EPOCH = date(1899, 12, 30)
_CLOCK = (
    r"(?:[ ,t]+(?:kl\.? ?|à )?\d\d?"
    r"(?:[:.]\d\d(?:[:.]\d\d(?:\.\d+)?)? ?(?:[ap]m|z|[+-]\d\d:?\d\d)?| ?h(?: ?\d\d)?))?"
)


@dataclass(frozen=True)
class Day:
    """A date as it is written. In 6/3/26 it takes the whole file to tell the day from the month."""

    year: int
    first: int
    second: int
    #: None if the two can change places.
    order: Order | None
    slashed: bool = False

    @property
    def settles(self) -> Order | None:
        if self.order or max(self.first, self.second) <= 12 or min(self.first, self.second) > 12:
            return None
        return "dmy" if self.first > 12 else "mdy"

    @property
    def in_doubt(self) -> bool:
        return self.slashed and self.order is None and self.first != self.second

    def read(self, order: Order) -> date:
        day, month = (
            (self.first, self.second) if (self.order or order) == "dmy" else (self.second, self.first)
        )
        year = self.year if self.year > 99 else self.year + (1900 if self.year >= FIRST_YEAR % 100 else 2000)
        if not FIRST_YEAR <= year <= LAST_YEAR:
            raise ValueError("a mistyped year")
        return date(year, month, day)


def heading(text: str) -> tuple[Column, int] | None:
    """Its column, and how far down that column's list it stands. A unit in brackets is passed over."""
    spellings = (text, text.partition("(")[0]) if len(text) < 40 else ()
    return next(filter(None, (_headings().get(_plain(spelt)) for spelt in spellings)), None)


def is_a_sum(text: str) -> bool:
    return bool(_SUM.fullmatch(key(text)))


def is_a_place(text: str) -> bool:
    try:
        place(text)
    except ValueError:
        return False
    return True


def is_absent(text: str) -> bool:
    return not text.strip(DASHES) or _plain(text) in ABSENT


def has_not_finished(text: str) -> bool:
    return _plain(text) in NOT_FINISHED


def place(text: str) -> int | None:
    """None did not finish."""
    if has_not_finished(text):
        return None
    found = re.fullmatch(
        r"(?:[=t#p]|nr\.?|no\.?)? ?(\d{1,3})(?:[.,]0*|st|nde?|rd|th|=| ?(?:i?[eè](?:re?|me)?|re))?"
        r" ?(?:plads|place|ex[ -]?(?:æ|ae)quo)?",
        key(text),
    )
    if not (found and 1 <= int(found[1]) <= MAX_PLACES):
        raise ValueError("not a place")
    return int(found[1])


def seconds(text: str) -> float | None:
    """None did not finish. 5.44 is refused, as it may or may not be 5:44."""
    if has_not_finished(text):
        return None
    written = key(text)
    # 5'44" and 5 min 44 s.
    if spelt := re.fullmatch(r"(\d+) ?(?:'|min|mn) ?(?:(\d\d(?:[.,]\d+)?) ?(?:''|\"|s)?)?", written):
        written = f"{spelt[1]}:{spelt[2] or '00'}"
    found = re.fullmatch(
        r"(?:(?:(\d{1,3}):)?(\d{1,5}):([0-5]\d(?:[.,]\d+)?)|(\d{1,7})(?:[.,]0)?) ?s?", written
    )
    if not found:
        raise ValueError("not a time")
    hours, minutes, rest, whole = (float((part or "0").replace(",", ".")) for part in found.groups())
    if not 0 < (total := 3600 * hours + 60 * minutes + rest + whole) <= LONGEST_TIME:
        raise ValueError("no time that was driven")
    return total


def day(text: str) -> Day:
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", text):
        counted = _EXCELS_EPOCH + timedelta(int(text[:5]))
        return Day(counted.year, counted.day, counted.month, "dmy")
    found, rest = day_in(text) or (None, "")
    if found is None or rest:
        raise ValueError("not a date")
    return found


def day_in(text: str) -> tuple[Day, str] | None:
    """The date in a heading such as "USA 6.3.2026", and the words beside it."""
    return _day_in(" ".join(text.split())) if len(text) < 120 else None


@lru_cache(2048)
def _day_in(text: str) -> tuple[Day, str] | None:
    for pattern in _patterns():
        if found := pattern.search(text):
            parts, rest = (
                found.groupdict(),
                f"{text[: found.start()]} {text[found.end() :]}".strip(" ,:;-–()"),
            )
            if "first" in parts:
                year, first, second = (int(parts[name]) for name in ("year", "first", "second"))
                return Day(year, first, second, None, slashed=parts["mark"] == "/"), rest
            month = int(parts["month"]) if parts["month"].isdecimal() else _months()[_plain(parts["month"])]
            return Day(int(parts["year"]), int(parts["day"]), month, "dmy"), rest
    return None


def lacks_only_a_year(text: str) -> bool:
    found = day_in(f"{text.rstrip('./')}{next((mark for mark in '/-.' if mark in text[:3]), ' ')}2000")
    found = found or day_in(f"{text} 2000")
    return found is not None and not found[1]


def _plain(text: str) -> str:
    return letters(text).translate(_UNACCENTED)


@cache
def _headings() -> dict[str, tuple[Column, int]]:
    listed = ((column, enumerate(names.split(","))) for column, names in HEADINGS.items())
    return {
        _plain(name): (column, at)
        for column, names in listed
        for at, alike in names
        for name in alike.split("/")
    }


@cache
def _months() -> dict[str, int]:
    spellings = (
        get_month_names(width, locale=code) for code in LANGUAGES for width in ("wide", "abbreviated")
    )
    return {"fev": 2, "sept": 9} | {_plain(name): at for names in spellings for at, name in names.items()}


@cache
def _patterns() -> list[re.Pattern[str]]:
    days = (get_day_names(width, locale=code) for code in LANGUAGES for width in ("wide", "abbreviated"))
    weekdays = "|".join(name.rstrip(".") for names in days for name in names.values())
    months = "|".join(_months()).replace("e", "[eéÉ]").replace("u", "[uûÛ]")
    month, year = rf"(?P<month>(?a:{months}))\.?", r"(?P<year>\d{4}|\d\d)"
    ordinal = r"(?P<day>\d\d?)(?:\.|st|nd|rd|th|er)?"
    dates = (
        r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)",
        rf"(?P<first>\d\d?)(?P<mark>[-/.]) ?(?P<second>\d\d?)(?:[-/.] ?| ){year}",
        rf"{ordinal}[-/ ]?(?:of )?{month}[-/, ]+{year}",
        rf"{month} {ordinal},? {year}",
    )
    before = rf"(?<!\w)(?:le |du )?(?:(?:{weekdays})\.?,? )?(?:den |d\. ?|le )?"
    return [re.compile(rf"{before}{written}{_CLOCK}(?!\w)", re.IGNORECASE) for written in dates]
