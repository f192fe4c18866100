"""Reading a stage time that someone has typed."""

import re
import unicodedata

from rules.clock import clock
from rules.refusal import Invalid

LONGEST = 3 * 3600
# Nobody drives a stage this fast, so a bare number below it may well mean minutes.
SHORTEST_BARE = 30

_MINUTES = r"(?:['’‘′]|m(?:in(?:ut\w*|s)?)?\.?)"
_SECONDS = r"""(?:["”“″]|['’′]{2}|s(?:e[ck]\w*)?\.?)"""
_BARE = re.compile(rf"(\d{{1,6}})({_SECONDS})?", re.ASCII)
_WITH_UNITS = re.compile(rf"(\d{{1,3}}){_MINUTES}(?:(\d{{1,3}}){_SECONDS}?)?", re.ASCII)
# A spreadsheet turns 2:55 into 2:55:00, so a time of an hour or more that ends in :00 is refused.
_WITH_HOURS = re.compile(r"(0?0|0?[12](?!.{4}00))[:.,;]([0-5]\d)[:.,;](\d\d)", re.ASCII)
_SEPARATED = re.compile(r"(\d{1,3}) ?[:.,; ] ?(\d{1,3})", re.ASCII)


def read_time(typed: str | int) -> int:
    """The seconds in `6:16`, `6.16`, `6,16`, `6'16"`, `6m16s`, `0:06:16` or `376`. It never guesses."""
    seconds = typed if isinstance(typed, int) else _read(typed)
    if not 0 < seconds <= LONGEST:
        raise Invalid("time_out_of_range", "time", longest=clock(LONGEST))
    return seconds


def _read(typed: str) -> int:
    text = " ".join(unicodedata.normalize("NFKC", typed.replace("´", "'")).lower().split())
    packed = text.replace(" ", "")
    if found := _SEPARATED.fullmatch(text):
        minutes, seconds = found.groups()
        if len(seconds) == 1:
            first, second = f"{minutes}:0{seconds}", f"{minutes}:{seconds}0"
            if seconds in "12345":
                raise Invalid("time_one_digit", "time", typed=text, first=first, second=second)
            raise Invalid("time_two_digits", "time", typed=text, first=first)
        return _total(text, minutes, seconds)
    if found := _WITH_HOURS.fullmatch(packed):
        return int(found[1]) * 3600 + _total(text, found[2], found[3])
    if found := _WITH_UNITS.fullmatch(packed):
        return _total(text, found[1], found[2] or "0")
    if (found := _BARE.fullmatch(packed)) and not re.search(r"\d \d", text):
        bare = int(found[1])
        if 0 < bare < SHORTEST_BARE and not found[2]:
            raise Invalid("time_bare", "time", typed=text, first=f"{bare}:00", second=clock(bare))
        return bare
    raise Invalid("time_unreadable", "time")


def _total(text: str, minutes: str, seconds: str) -> int:
    if int(seconds) > 59 or len(seconds) > 2:
        raise Invalid("time_seconds", "time", typed=text)
    return int(minutes) * 60 + int(seconds)
