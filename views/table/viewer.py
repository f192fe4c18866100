"""`Viewer` and `ViewerAtTable`: who is looking at a table, and what that phone may see and do there."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, get_args
from urllib.parse import urlencode

from flask import request

from models.table.table import Table
from rules.colours import COLOURS, Colour
from rules.fields import NAME_LENGTH
from rules.log import Entry
from views.http.phone import phone, remembered, zone
from views.table.club_context import ClubContext, club_context
from views.words import language

Page = Literal["table", "log", "results", "screen", "host"]
PAGES: tuple[Page, ...] = get_args(Page)
ALL = "all"


@dataclass(frozen=True, slots=True)
class Viewer:
    """Everything that a view depends on besides the table, so that a push can be rendered with no request."""

    phone: str
    language: str
    page: Page = "table"
    #: The car that the URL names: a colour, `ALL`, or "" to leave the choice to the page.
    car: str = ""
    #: Which of the game's ways to log a turn is shown.
    mode: str = ""
    #: Which page of the log or which race of the results is shown. 0 is the latest.
    part: int = 0
    #: The stage or race that the log is narrowed to; 0 is all of them.
    within: int = 0
    #: The name and the colour with which this phone last joined a table, to fill in the join form.
    name: str = ""
    colour: str = ""
    zone: str = ""

    @classmethod
    def asking(cls, page: Page | None = None) -> Viewer:
        """The viewer who sent the current request."""
        asked = request.args
        return cls(
            phone(),
            language.current(),
            page or next((known for known in PAGES if known == asked.get("page")), "table"),
            asked.get("car", "") if asked.get("car") in (*COLOURS, ALL) else "",
            asked.get("mode", "")[:20],
            min(max(0, asked.get("part", 0, type=int)), 1000),
            min(max(0, asked.get("in", 0, type=int)), 10_000),
            remembered("name")[:NAME_LENGTH],
            remembered("colour")[:10],
            zone(),
        )

    @property
    def args(self) -> dict[str, object]:
        """The query arguments that ask for this same view."""
        return {"page": self.page, **self.narrowed()}

    @property
    def query(self) -> str:
        return urlencode(self.args)

    def narrowed(self, **changes: Any) -> dict[str, object]:
        """The query arguments for this same page, with some of the viewer's fields changed."""
        viewer = replace(self, **changes) if changes else self
        asked = {"car": viewer.car, "mode": viewer.mode, "part": viewer.part, "in": viewer.within}
        return {name: value for name, value in asked.items() if value}


class ViewerAtTable:
    """A viewer together with its seat and its rights at one table. Templates know it as `me`."""

    def __init__(self, table: Table, viewer: Viewer) -> None:
        self.table, self.viewer = table, viewer
        self.seat = table.seat(viewer.phone)
        self.host = self.seat.host
        self.tag = table.tag(viewer.phone)
        self.organiser = table.may(viewer.phone, "organiser")

    def may(self, car: Colour | None) -> bool:
        """Whether this phone may log for a car."""
        return self.table.may(self.viewer.phone, "driver", car)

    def may_fix(self, entry: Entry) -> bool:
        """Whether this phone may undo or amend an entry."""
        return self.table.may(self.viewer.phone, self.table.game_log.role_to_correct(entry), entry.fact.car)

    @cached_property
    def cars(self) -> list[Colour]:
        """The cars that this phone keeps score for.

        A host also has the cars without a phone, and a host with no car of its own has them all.
        """
        drivers = self.table.game.drivers
        cars = (*self.seat.cars, *self.table.cars_without_a_phone) if self.host else self.seat.cars
        if self.viewer.car == ALL or (self.host and not self.seat.cars):
            cars = tuple(car for car in drivers if self.may(car) and not drivers[car].automatic)
        return [car for car in cars if car in drivers and (not drivers[car].left or car in self.seat.cars)]

    @cached_property
    def picked(self) -> Colour | None:
        """The car that the URL names, if it is at the table."""
        return next((car for car in self.table.game.drivers if car == self.viewer.car), None)

    @cached_property
    def car(self) -> Colour | None:
        """The car that this screen drives, or None if it shows several or none."""
        if self.picked and self.may(self.picked):
            return self.picked
        return self.cars[0] if len(self.cars) == 1 and self.viewer.car != ALL else None

    @cached_property
    def club(self) -> ClubContext | None:
        return club_context(self.table, self.viewer.phone)

    @property
    def others_cars(self) -> list[Colour]:
        """The cars that this phone could ask for: those that people drive, and that it does not have."""
        drivers = self.table.game.drivers
        return [car for car in drivers if not drivers[car].automatic and car not in self.seat.cars]

    @property
    def free_colours(self) -> list[Colour]:
        return [colour for colour in COLOURS if colour not in self.table.game.drivers]
