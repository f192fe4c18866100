"""The input types of an event's forms and HTTP requests."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from rules.club.forms import SCALE, Day, Id, ScalePoints
from rules.club.stored import MAX_PLACES
from rules.club.stored_events import (
    MAX_CUTS,
    MAX_ENTRANTS,
    MAX_MINUTES,
    MAX_ROUNDS,
    MAX_SEATS,
    Format,
    RankBy,
)
from rules.fields import ActionId, Input, Label, Listed, Name, Title, Whole
from rules.refusal import Invalid


def _as_names(typed: object) -> object:
    """A form sends names in one field, with commas or line breaks between them."""
    if not isinstance(typed, str):
        return typed
    return [name.strip() for name in re.split(r"[,\n]", typed) if name.strip()]


Names = Annotated[tuple[Name, ...], BeforeValidator(_as_names)]
Rounds = Annotated[Whole, Field(ge=1, le=MAX_ROUNDS)]


class TournamentForm(Input):
    """A new tournament, or a change to one. A part of the format that is left out is chosen for it."""

    kind: Literal["tournament"] = "tournament"
    name: Label
    game: Name
    expected: Annotated[Whole, Field(ge=2, le=MAX_ENTRANTS)] | None = None
    rounds: Rounds
    table_size: Annotated[Whole, Field(ge=2, le=MAX_SEATS)]
    cuts: Annotated[
        tuple[Annotated[Whole, Field(ge=2, le=MAX_ENTRANTS)], ...], Listed, Field(max_length=MAX_CUTS)
    ]
    rank_by: RankBy = "points"
    points: Annotated[tuple[ScalePoints, ...], Listed, Field(min_length=1, max_length=MAX_PLACES)] = SCALE
    best: Rounds | None = None
    minutes: Annotated[Whole, Field(ge=1, le=MAX_MINUTES)] | None = None
    tracks: Annotated[tuple[Title, ...], Field(max_length=MAX_ROUNDS + MAX_CUTS)] = ()
    grid: Annotated[Whole, Field(ge=0, le=MAX_SEATS)] = 6
    id: ActionId | None = None

    def model_post_init(self, _context: object) -> None:
        if list(self.cuts) != sorted(set(self.cuts), reverse=True):
            raise Invalid("cuts_grow", "cuts")
        if self.cuts and self.cuts[-1] > MAX_SEATS:
            raise Invalid("final_too_large", "cuts", most=MAX_SEATS)

    @property
    def format(self) -> Format:
        return Format(**{name: getattr(self, name) for name in Format.__dataclass_fields__})


class RallyChange(Input):
    name: Label
    closes: Day


class NewRally(RallyChange):
    kind: Literal["rally"]
    settings: dict[str, Any] = Field(default_factory=dict)
    id: ActionId | None = None


class NewEntrants(Input):
    names: Names = ()
    #: Members' ids, for those who were ticked in a list.
    members: Annotated[tuple[Id, ...], Listed] = ()


class WhoAmI(Input):
    """Someone who checks in or drives, by a typed name or a tapped one."""

    name: Name | None = None
    #: A member's id, or 0 for someone new whatever their name.
    member: Annotated[Whole, Field(ge=0, le=10**9)] | None = None
    #: Ask if the typed name may be a member's. Otherwise such a name means that member.
    asks: bool = False
    key: Annotated[str, Field(max_length=200)] | None = None
    id: ActionId | None = None


class EntrantChange(Input):
    left: bool | None = None
    removed: bool = False
    #: In a rally: the number of the attempt to grant, so that sending it twice grants one.
    attempt: Annotated[Whole, Field(ge=2, le=10**4)] | None = None
    #: In a rally: let the entrant go on with another phone.
    new_phone: bool = False


class Draw(Input):
    #: The number of the round to draw. If it has been drawn, nothing changes.
    round: Id | None = None
    #: For a tie at the cut: the names of those who go through, or else `lots`.
    advance: Annotated[
        tuple[Name, ...], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)
    ] = ()
    lots: bool = False


class OfADraw(Input):
    #: The draw that the sender saw. The request is stale once the round has been drawn again.
    draw: Id | None = None


class Move(OfADraw):
    member: Id
    #: The table's number from 1, or none to take the person out of the round.
    table: Id | None = None


class Placing(Input):
    name: Name
    place: Annotated[Whole, Field(ge=1, le=MAX_PLACES)] | None


class TableResult(Input):
    places: Annotated[tuple[Placing, ...], Field(min_length=1, max_length=MAX_PLACES)]


class Closing(Input):
    #: `false` takes back the early end of a tournament.
    closed: bool = True


class RightTime(Input):
    """Someone's total in a closed rally, which is `minutes` and `seconds` added up."""

    member: Id
    minutes: Annotated[Whole, Field(ge=0)] = 0
    seconds: Annotated[Whole, Field(ge=0)] = 0
