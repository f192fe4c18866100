"""Past tables, and the records that they add up to."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import select, update

from models.rows import SeatRow, TableRow
from models.store import connected, store
from models.table import Table
from rules.fields import Colour
from rules.game import Phase
from rules.refusal import Refusal

PODIUM = 3


class Digest(BaseModel):
    version: int
    entries: int
    game: str
    #: An imported copy of a night has the same one.
    seed: int
    title: str
    phase: Phase
    #: Best first.
    drivers: list[tuple[Colour, str]]
    #: (name, rank) for each place in each finished rally or race.
    places: list[tuple[str, int]]
    #: (route, name, seconds) for each stage that was driven to its end on a named route.
    route_times: list[tuple[str, str, int]]

    @property
    def progress(self) -> tuple[int, bool, int]:
        return len(self.places), self.phase == "finished", self.entries


@dataclass(frozen=True)
class Listing:
    code: str
    created: datetime
    digest: Digest


@dataclass(frozen=True)
class Career:
    name: str
    starts: int
    wins: int
    podiums: int


def tables_of(phone: str | None, most: int | None = None) -> list[Listing]:
    """A phone's tables, or every table for None, latest first."""
    query = select(TableRow.code, TableRow.created, TableRow.version, TableRow.digest)
    if phone is not None:
        query = query.join(SeatRow).where(SeatRow.phone == phone)
    with connected() as connection:
        rows = connection.execute(query.order_by(TableRow.changed.desc()).limit(most)).all()
    listings = []
    for row in rows:
        fresh = row.digest and row.digest["version"] == row.version and "entries" in row.digest
        with suppress(Refusal):
            digest = Digest.model_validate(row.digest) if fresh else _digested(store().load(row.code))
            listings.append(Listing(row.code, row.created, digest))
    return listings


def _digested(table: Table) -> Digest:
    game = table.game
    names = {car: game.name(car) for car, driver in game.drivers.items() if not driver.automatic}
    digest = Digest(
        version=table.version,
        entries=table.night.latest,
        game=game.id,
        seed=game.seed,
        title=game.settings.title,
        phase=game.phase,
        drivers=[(car, names[car]) for car in game.standings if car in names],
        places=[(names[car], rank) for car, rank in game.final_places() if car in names],
        route_times=[(route, names[car], seconds) for route, car, seconds in game.route_times()],
    )
    # The list can be shown even when the digest cannot be saved.
    with suppress(Refusal), connected() as connection:
        connection.execute(
            update(TableRow).where(TableRow.code == table.code).values(digest=digest.model_dump())
        )
        connection.commit()
    return digest


def without_copies(listings: Iterable[Listing]) -> list[Listing]:
    """A night that was exported and imported again counts once, as the copy that was played furthest."""
    nights: dict[tuple[str, int], Listing] = {}
    for listing in listings:
        key = (listing.digest.game, listing.digest.seed)
        nights[key] = max(nights.get(key, listing), listing, key=lambda copy: copy.digest.progress)
    return list(nights.values())


def careers(listings: Iterable[Listing], game: str) -> list[Career]:
    """Drivers are the same when their names are, whatever the case."""
    names: dict[str, str] = {}
    ranks: dict[str, Counter[int]] = {}
    for name, rank in (place for one in listings if one.digest.game == game for place in one.digest.places):
        ranks.setdefault(names.setdefault(name.casefold(), name), Counter())[rank] += 1
    found = [
        Career(name, count.total(), count[1], sum(count[rank] for rank in range(1, PODIUM + 1)))
        for name, count in ranks.items()
    ]
    return sorted(found, key=lambda career: (-career.wins, -career.podiums, career.name))


def route_records(listings: Iterable[Listing]) -> list[tuple[str, str, int]]:
    """The best (route, name, seconds) on each route, however its case and spaces were typed."""
    best: dict[str, tuple[str, str, int]] = {}
    for time in (time for one in listings for time in one.digest.route_times):
        route = time[0].casefold().replace(" ", "")
        # Listings come latest first, and a record stays with whoever set it first.
        if route not in best or time[2] <= best[route][2]:
            best[route] = time
    return sorted(best.values())
