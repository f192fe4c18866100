"""The notices that a phone sees on every page of a table, such as another phone's request for a car."""

from dataclasses import dataclass

from models.table import seating
from rules.colours import Colour
from rules.log import Entry
from views.table import recent_entries
from views.table.narrator import Narrator
from views.table.presenter import Offer
from views.table.viewer import ViewerAtTable

#: A notice tells three sentences of an effect if they have fewer letters than this, or else two.
EFFECT_LETTERS = 130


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


@dataclass(frozen=True)
class News:
    """A correction that a phone is told of, in words."""

    number: int
    #: The driver and the correction. Both are empty if the page already shows it beside Undo.
    who: str
    what: str
    effect: str
    #: The log has more of the effect.
    has_more: bool
    #: Empty if the notice has no button that undoes the correction.
    undo_label: str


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
    news: News | None

    def __bool__(self) -> bool:
        return any(vars(self).values())


def notices_for(me: ViewerAtTable, narrator: Narrator) -> Notices:
    table, phone, game = me.table, me.viewer.phone, me.table.game
    correction = recent_entries.correction_to_announce(me, narrator.presenter)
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
        offers=narrator.presenter.offers(me) if me.viewer.page == "table" else [],
        news=_news(me, narrator, correction) if correction else None,
    )


def _news(me: ViewerAtTable, narrator: Narrator, entry: Entry) -> News:
    car, is_mine = entry.fact.car, entry.author.seat == me.tag
    lines = narrator.effect(entry, None if is_mine else me.car)
    told = 3 if len("".join(lines[:3])) < EFFECT_LETTERS else 2
    effect, has_more = " ".join(lines[:told]), len(lines) > told
    beside_undo = narrator.presenter.entry_beside_undo(me) if me.viewer.page == "table" else None
    if beside_undo and beside_undo.number == entry.number:
        return News(entry.number, "", "", effect, has_more, "")
    who = narrator.who_before_what(entry) if me.seat.cars != (car,) else ""
    is_by_its_driver = car and entry.author.car == car
    what = narrator.what(entry) + ("" if is_mine or is_by_its_driver else f" · {narrator.author(entry)}")
    undo_label = narrator.undo_label(entry) if is_mine and recent_entries.can_undo(me, entry) else ""
    return News(entry.number, who, what, effect, has_more, undo_label)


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
