"""`Digest`: a stored summary of a table, so that lists and records need not replay its log."""

import zlib
from contextlib import suppress
from typing import Any

from pydantic import BaseModel

from models.database.checksum import StoredRecord, checksum_of
from models.table.table import Table
from rules.colours import Colour
from rules.game import Phase
from rules.solo import SoloResult


class Digest(BaseModel):
    entries: int
    game: str
    #: An exported and imported copy of a table has the same seed, which is how copies are recognised.
    seed: int
    title: str
    phase: Phase
    #: (car, name) for each person, best first.
    drivers: list[tuple[Colour, str]]
    #: (name, rank) for each place in each finished rally or race.
    places: list[tuple[str, int]]
    #: (route, name, seconds) for each stage that was driven to its end on a named route.
    route_times: list[tuple[str, str, int]]
    #: `Game.reusable_setups`, under its stored name.
    keepsakes: dict[str, Any] = {}
    solo: bool = False
    #: None in a digest that was stored before this field existed.
    solo_results: list[SoloResult] | None = None

    @property
    def progress(self) -> tuple[int, bool, int]:
        """A value that sorts copies of one table by how far they were played."""
        return len(self.places), self.phase == "finished", self.entries


def digest_of(table: Table) -> Digest:
    game = table.game
    names = {car: game.name(car) for car, driver in game.drivers.items() if not driver.automatic}
    # A rally of the week is won across its tables, and hides their times.
    places, times = ([], []) if table.attempt else (game.final_places(), game.route_times())
    return Digest(
        entries=table.game_log.latest,
        game=game.id,
        seed=game.seed,
        title=game.settings.title,
        phase=game.phase,
        drivers=[(car, names[car]) for car in game.standings if car in names],
        places=[(names[car], rank) for car, rank in places if car in names],
        route_times=[(route, names[car], seconds) for route, car, seconds in times],
        keepsakes=game.reusable_setups(),
        solo=game.settings.solo,
        solo_results=game.solo_results(),
    )


def digest_columns(table: Table) -> dict[str, Any]:
    """The values of the `TableRow` columns that hold a table's digest."""
    digest = digest_of(table)
    results = repr((table.code, digest.phase == "finished", digest.places, digest.route_times))
    mark = 1 + zlib.crc32(results.encode()) if digest.places or digest.route_times else 0
    record = digest.model_dump(mode="json")
    return {
        "digest": record,
        "digest_checksum": checksum_of(record),
        "digested": table.version,
        "results_mark": mark,
    }


def read_digest(stored: str | None, checksum: int | None) -> Digest | None:
    """A stored digest, or None if it is missing or damaged and must be rebuilt from its table."""
    with suppress(ValueError):
        return Digest.model_validate(StoredRecord.read(stored, checksum).checked())
    return None
