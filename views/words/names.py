"""Drivers' names as they are shown: told apart from each other, shortened, and safe in any direction."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from rules.colours import COLOURS, Colour
from rules.game import Game
from rules.names import normalised
from views.words.shared import colour_name

LONGEST_LABEL = 11
_ISOLATES = re.compile("[\u2066-\u2069]")
_WITH_COLOUR = re.compile(rf"(.*) \(({'|'.join(COLOURS)})\)")


def isolated(text: str) -> str:
    """Text in Unicode isolates if it is right-to-left, so that it cannot reorder the figures after it."""
    if text.isascii():
        return text
    text = _ISOLATES.sub("", text)
    is_right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in text)
    return f"\u2068{text}\u2069" if is_right_to_left else text


def name_of(game: Game[Any], car: Colour) -> str:
    """A driver's name for the screen, with the car's colour if another driver has the same name."""
    name = isolated(game.drivers[car].name)
    return f"{name} ({colour_name(car).lower()})" if car in game.namesakes else name


def translated(name: str) -> str:
    """A name from `Game.name` for the screen. The colour that follows a namesake's name is translated."""
    found = _WITH_COLOUR.fullmatch(name)
    return f"{isolated(found[1])} ({colour_name(found[2]).lower()})" if found else isolated(name)


def shortened(name: str) -> str:
    first, _space, rest = name.partition(" ")
    initial = rest[:1] if rest[:1].isalnum() else ""
    fitting = (label for label in (name, f"{first} {initial}".strip(), first) if len(label) <= LONGEST_LABEL)
    return next(fitting, f"{name[: LONGEST_LABEL - 1]}…")


def short_name(game: Game[Any], car: Colour) -> str:
    """A driver's name shortened for a chart, with the colour if two drivers would get the same label."""
    label = shortened(game.drivers[car].name)
    if _labels(tuple(driver.name for driver in game.drivers.values())).count(normalised(label)) == 1:
        return isolated(label)
    return f"{isolated(label[:4].strip())} {colour_name(car).lower()}"


@lru_cache(512)
def _labels(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(normalised(shortened(name)) for name in names)


def initials(game: Game[Any]) -> dict[Colour, str]:
    """Each driver's initial, or two characters where one would not tell the drivers apart."""
    return _initials(tuple((car, driver.name) for car, driver in game.drivers.items()))


@lru_cache(512)
def _initials(drivers: tuple[tuple[Colour, str], ...]) -> dict[Colour, str]:
    names = {car: name.replace(" ", "") or "?" for car, name in drivers}
    marks: dict[Colour, str] = {}
    for car, name in names.items():
        alike = [
            other
            for other_car, other in names.items()
            if other_car != car and other[0].upper() == name[0].upper()
        ]
        taken = {mark.upper() for mark in marks.values()}
        marks[car] = next(mark for mark in _candidate_initials(name, alike) if mark.upper() not in taken)
    return marks


def _candidate_initials(name: str, alike: list[str]) -> Iterator[str]:
    if not alike:
        yield name[0]
    for at in range(1, len(name)):
        if all(other[at : at + 1].upper() != name[at].upper() for other in alike):
            yield name[0] + name[at]
    yield from (f"{name[0]}{number}" for number in range(1, len(COLOURS) + 1))
