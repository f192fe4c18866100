"""The notices that a phone sees on every page of a table, such as another phone's request for a car."""

from dataclasses import dataclass

from models.table import seating
from rules.colours import Colour
from rules.log import Entry
from views.table import recent_entries
from views.table.presenter import AnyPresenter, Offer
from views.table.viewer import ViewerAtTable


@dataclass(frozen=True)
class Loss:
    """A car that another phone has taken over from this one."""

    car: Colour
    may_take_back: bool


@dataclass(frozen=True)
class Removal:
    """The entry that removed this phone's car from the table."""

    entry: Entry
    by_a_host: bool


@dataclass
class Notices:
    #: The code of the table that "Play again" opened.
    next_code: str | None
    #: (tag, car) for each other phone's request for a car that this phone may answer.
    requests: list[tuple[str, Colour]]
    losses: list[Loss]
    removal: Removal | None
    #: The car that this phone has asked for, and the car that it was refused.
    wants: Colour | None
    refused: Colour | None
    has_a_hosts_car: bool
    gone_home: list[Colour]
    offers: list[Offer]
    #: The correction that this phone is told of.
    news: Entry | None

    def __bool__(self) -> bool:
        return any(vars(self).values())


def notices_for(me: ViewerAtTable, presenter: AnyPresenter) -> Notices:
    table, phone, game = me.table, me.viewer.phone, me.table.game
    correction = recent_entries.correction_to_announce(me)
    gone = [car for car in me.seat.cars if game.drivers[car].left and game.phase != "finished"]
    return Notices(
        table.next_code_for(phone),
        requests=[
            (table.tag(other), seat.wants)
            for other, seat in table.seats.items()
            if seat.wants and other != phone and seating.may_answer(table, phone, seat.wants)
        ],
        losses=[
            Loss(car, seating.may_take_back(table, phone, car))
            for car in me.seat.lost
            if car not in (me.seat.wants, me.seat.refused)
        ],
        removal=_removal(me),
        wants=me.seat.wants,
        refused=me.seat.refused,
        has_a_hosts_car=_has_a_hosts_car(me),
        # A car is left out if its correction is announced, as that notice has an Undo button of its own.
        gone_home=[car for car in gone if not (correction and correction.fact.car == car and me.may(car))],
        offers=presenter.offers(me) if me.viewer.page == "table" else [],
        news=correction,
    )


def _removal(me: ViewerAtTable) -> Removal | None:
    if not me.seat.removed:
        return None
    entry = me.table.game_log.entries[me.seat.removed - 1]
    return Removal(entry, entry.author.seat in _hosts_tags(me))


def _hosts_tags(me: ViewerAtTable) -> set[str]:
    return {me.table.tag(phone) for phone, seat in me.table.seats.items() if seat.host}


def _has_a_hosts_car(me: ViewerAtTable) -> bool:
    """Whether this phone is not a host, but has a car that a host's phone joined with."""
    table = me.table
    joins = (
        table.game_log.entries[table.game.drivers[car].joined - 1] for car in me.seat.cars if not me.host
    )
    others = {e.author.seat for e in joins if e.author.car == e.fact.car and e.author.seat != me.tag}
    return bool(others) and not others.isdisjoint(_hosts_tags(me))
