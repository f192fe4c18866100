"""Reading one cell as a place, points, a time or a date. Text that is none of these raises `ValueError`."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache, lru_cache
from typing import Literal

from babel.dates import get_day_names, get_month_names

from rules.club.stored import FIRST_YEAR, LAST_YEAR, LONGEST_TIME, MAX_PLACES
from rules.names import letters, normalised

Order = Literal["dmy", "mdy"]

LANGUAGES = ("en", "da", "fr")
NOT_FINISHED = {
    *("dnf", "didnotfinish", "ret", "retired", "out", "dsq", "dq", "dnq", "ex", "dnpq", "disqualified"),
    *("udgået", "udgaaet", "udgik", "udg", "ude"),
    *("abd", "abandon", "abandonne", "nc", "nonclasse", "disqualifie"),
}
ABSENT = {
    "dns",
    "wd",
    "dna",
    "dnp",
    "absent",
    "na",
    "afbud",
    "fraværende",
    "abs",
    "absente",
    "forfait",
    "np",
    "nonpartant",
}
CRASHED = {"crash", "crashed", "accident", "uheld"}
FINISHED = {"ok", "finished", "running", "classified", "gennemført", "classe", "arrive"}
TICKS = {"x", "✓", "✔", "yes", "no", "y", "n", "true", "false", "ja", "nej", "oui", "non"}
DASHES = "-\u2010\u2011\u2012–—− "
#: The text that stands for a formula which was saved without its value.
NO_VALUE = "#NO VALUE"
#: What a formula that has failed shows, in the app's languages.
_ERROR = re.compile(
    r"#(?:N/A|I/T|REF\w*|DIV\w*/0|VALUE|VALEUR|VÆRDI|NAME|NOM\w*|NAVN|NUM|NULL?|SPILL|CALC|ERROR"
    r"|NO VALUE|#+)[!?]?|Err:\d+"
)
#: Removes the accents that French is often typed without, above all in capitals.
_UNACCENTED = str.maketrans("éèû", "eeu")
_EXCELS_EPOCH = date(1899, 12, 30)
_CLOCK = (
    r"(?:[ ,t]+(?:kl\.? ?|à )?\d\d?"
    r"(?:[:.]\d\d(?:[:.]\d\d(?:\.\d+)?)? ?(?:[ap]m|z|[+-]\d\d:?\d\d)?| ?h(?: ?\d\d)?))?"
)


@dataclass(frozen=True)
class WrittenDate:
    """A date as it is written. In 6/3/26, only the rest of the file can tell the day from the month."""

    year: int
    first: int
    second: int
    #: None if either of `first` and `second` could be the day.
    order: Order | None
    slashed: bool = False

    @property
    def implied_order(self) -> Order | None:
        """The order of day and month that this date proves for the file, as 25/3/26 does."""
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
            raise YearOutOfRange(year)
        return date(year, month, day)


class YearOutOfRange(ValueError):
    """A date whose year no club can have."""


def is_an_error(text: str) -> bool:
    return bool(_ERROR.fullmatch(text))


@lru_cache(4096)
def is_a_figure(text: str) -> bool:
    """Whether a cell holds a place, points, a time or a formula's error."""
    for read in (place, points, seconds):
        with suppress(ValueError):
            read(without_marks(text))
            return True
    return is_an_error(text)


def is_dropped(text: str) -> bool:
    """Whether a result is in brackets, which means that it does not count towards the sheet's total."""
    return text[:1] + text[-1:] in ("()", "[]")


def without_marks(text: str) -> str:
    """A cell without a dropped result's brackets, a footnote's mark, or P and F (pole, fastest lap)."""
    plain_text = (text[1:-1] if is_dropped(text) else text).rstrip("*†‡ ").strip()
    return re.sub(r"(?<=\d) ?(?:P ?F|P|F)$", "", plain_text)


def points(text: str) -> float | None:
    """A cell's points, or None for "did not finish"."""
    if has_not_finished(text):
        return None
    written = re.sub(r"^(-?)½", r"\g<1>0½", text.replace("−", "-")).replace(" ½", "½").replace("½", ".5")
    found = re.fullmatch(r"([-+]?\d{1,4}(?:[.,]\d{1,2}0*)?) ?(?:pts?|points?|p)?", written)
    if not found:
        raise ValueError("not points")
    return float(found[1].replace(",", "."))


def is_absent(text: str) -> bool:
    return not text.strip(DASHES) or plain(text) in ABSENT


def has_not_finished(text: str) -> bool:
    return plain(text) in NOT_FINISHED


def status(text: str) -> Literal["finished", "out", "absent"] | None:
    """The status that a cell or its first word gives, as in "DNF (SS2)". It is None if it is unknown."""
    words = {plain(text), plain(text.partition(" ")[0])}
    if words & {*NOT_FINISHED, *CRASHED}:
        return "out"
    if words & {*ABSENT - {"na"}, "noshow"}:
        return "absent"
    return "finished" if is_absent(text) or words & FINISHED or re.match(r"\+ ?\d", text) else None


def is_a_tick(text: str) -> bool:
    return plain(text) in TICKS


def place(text: str) -> int | None:
    """A cell's place, or None for "did not finish"."""
    if has_not_finished(text):
        return None
    found = re.fullmatch(
        r"(?:[=t#p]|nr\.?|no\.?)? ?(\d{1,3})(?:[.,]0*|st|nde?|rd|th|=| ?(?:i?[eè](?:re?|me)?|re))?"
        r" ?(?:plads|place|ex[ -]?(?:æ|ae)quo)?",
        normalised(text),
    )
    if not (found and 1 <= int(found[1]) <= MAX_PLACES):
        raise ValueError("not a place")
    return int(found[1])


def seconds(text: str) -> float | None:
    """A cell's time in seconds, or None for "did not finish". 5.44 is refused, as it may not mean 5:44."""
    if has_not_finished(text):
        return None
    written = normalised(text)
    # Times can also be written as 5'44" or 5 min 44 s.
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


def day(text: str) -> WrittenDate:
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", text):
        counted = _EXCELS_EPOCH + timedelta(int(text[:5]))
        return WrittenDate(counted.year, counted.day, counted.month, "dmy")
    found, rest = day_in(text) or (None, "")
    if found is None or rest:
        raise ValueError("not a date")
    return found


def day_in(text: str) -> tuple[WrittenDate, str] | None:
    """The date in a heading such as "USA 6.3.2026", and the words beside it."""
    return _day_in(" ".join(text.split())) if len(text) < 120 else None


@lru_cache(2048)
def _day_in(text: str) -> tuple[WrittenDate, str] | None:
    for pattern in _patterns():
        if found := pattern.search(text):
            parts, rest = (
                found.groupdict(),
                f"{text[: found.start()]} {text[found.end() :]}".strip(" ,:;-–()"),
            )
            if "first" in parts:
                year, first, second = (int(parts[name]) for name in ("year", "first", "second"))
                return WrittenDate(year, first, second, None, slashed=parts["mark"] == "/"), rest
            month = int(parts["month"]) if parts["month"].isdecimal() else _months()[plain(parts["month"])]
            return WrittenDate(int(parts["year"]), int(parts["day"]), month, "dmy"), rest
    return None


@lru_cache(4096)
def is_meant_as_a_date(text: str) -> bool:
    """Whether a cell looks like a date, even an invalid one.

    An invalid date is refused later. Ignoring it here would silently lose that day's races.
    """
    with suppress(ValueError):
        return bool(
            text and (day_in(text) or (lacks_only_a_year(text) and not is_a_figure(text)) or day(text))
        )
    return bool(re.fullmatch(r"\d+[ ./-]\d+[ ./-]\d+|\d\d?\W{1,2}\w{3,10}\W{1,2}\d{4}", text))


def lacks_only_a_year(text: str) -> bool:
    return in_the_year(text, 2000) is not None


def in_the_year(text: str, year: int) -> WrittenDate | None:
    """Read a day and a month that have no year, as a date in `year`."""
    found = day_in(f"{text.rstrip('./')}{next((mark for mark in '/-.' if mark in text[:3]), ' ')}{year}")
    found = found or day_in(f"{text} {year}")
    return found[0] if found and not found[1] else None


@lru_cache(4096)
def plain(text: str) -> str:
    return letters(text).translate(_UNACCENTED)


@cache
def _months() -> dict[str, int]:
    spellings = (
        get_month_names(width, locale=code) for code in LANGUAGES for width in ("wide", "abbreviated")
    )
    return {"fev": 2, "sept": 9} | {plain(name): at for names in spellings for at, name in names.items()}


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
