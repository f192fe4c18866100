"""What the games' panels share. A panel is a dialog or a preview that a table's page asks the server for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.colours import Colour
from rules.log import Author, Entry, Fact
from rules.refusal import Invalid, Refusal
from views.http.request_body import Form
from views.table.viewer import ViewerAtTable

#: A panel takes the viewer and the query, and returns a dataclass whose fields are its template's values.
Panel = Callable[[ViewerAtTable, Form], object]


@dataclass(frozen=True)
class NoValues:
    """For a template that needs no values of its own."""


@dataclass(frozen=True)
class ForACar:
    car: Colour


def car_asked(me: ViewerAtTable, form: Form) -> Colour:
    """The car that a panel is for, which this phone must be allowed to log for."""
    car = next((known for known in me.table.game.drivers if known == form.get("car")), None)
    if car is None:
        raise Invalid("car_unknown", "car")
    me.table.require(me.viewer.phone, "driver", car)
    return car


def for_all(_me: ViewerAtTable, _form: Form) -> NoValues:
    """The panel for a template that anyone may open and that needs no values."""
    return NoValues()


def for_a_car(me: ViewerAtTable, form: Form) -> ForACar:
    """The panel for a template that needs only the car that the query names."""
    return ForACar(car_asked(me, form))


def entry_asked(me: ViewerAtTable, form: Form, kind: type[Fact] = Fact) -> Entry:
    """The entry that the query names, with its amendment in place. Its fact must be of type `kind`."""
    game_log, number = me.table.game_log, form.get("entry", 0, type=int)
    if not 1 <= number <= game_log.latest:
        raise Invalid("entry_unknown", "entry")
    if number in game_log.undone:
        raise Invalid("entry_undone", "entry")
    entry = game_log.current(number)
    if not isinstance(entry.fact, kind):
        raise Invalid("cannot_amend", "entry")
    return entry


def preview(
    me: ViewerAtTable, action: Mapping[str, Any], was_sent: bool = False
) -> tuple[Entry | None, Refusal | None]:
    """The entry that an action would log with any broken rules accepted, or else the refusal.

    Only an action that `was_sent` for logging allows for the secret moves that it gives away.
    """
    game_log = me.table.game_log
    try:
        parsed = game_log.parse({**action, "seen": None, "override": True})
        return (game_log.as_revealed_by(parsed) if was_sent else game_log).decide(parsed, Author()), None
    except Refusal as refusal:
        return None, refusal
