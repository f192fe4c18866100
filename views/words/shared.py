"""Words and number formats that any game can use, such as colours and ordinals."""

from collections.abc import Callable, Sequence

from babel.lists import format_list

from rules.clock import clock
from views.words.language import N_, _, current

COLOUR_NAMES = {
    "red": N_("Red"),
    "blue": N_("Blue"),
    "green": N_("Green"),
    "yellow": N_("Yellow"),
    "black": N_("Black"),
    "silver": N_("Silver"),
    "orange": N_("Orange"),
    "purple": N_("Purple"),
    "white": N_("White"),
}
STATUSES = {"finished": N_("finished"), "retired": N_("retired"), "left": N_("gone home")}
ORDINALS = {1: N_("1st"), 2: N_("2nd"), 3: N_("3rd")}


def colour_name(colour: str) -> str:
    return _(COLOUR_NAMES[colour])


def ordinal(place: int) -> str:
    if current() == "en" and place % 10 in ORDINALS and place % 100 // 10 != 1:
        return f"{place // 10 or ''}{ORDINALS[place % 10]}"
    return _(ORDINALS[place]) if place in ORDINALS else _("%(place)dth", place=place)


def colon() -> str:
    """What stands between a label and its value. French has a space on both sides."""
    return _(": ")


def gap(seconds: int | None) -> str:
    return f"+{clock(seconds)}" if seconds else ""


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def from_to(before: int | None, after: int | None, words: Callable[[int], str] = str) -> str:
    return " → ".join("–" if value is None else words(value) for value in (before, after))


def and_joined(names: Sequence[str]) -> str:
    """For example "Anna, Bo and Cleo"."""
    return format_list(names, locale="en_GB" if current() == "en" else current())


def listed(*parts: object) -> str:
    """The parts that are not empty, joined by commas."""
    return ", ".join(str(part) for part in parts if part)
