"""What lists and records need to know of a night, so that they need no replay."""

import zlib
from contextlib import suppress
from typing import Any

from pydantic import BaseModel

from models.database.checksum import StoredRecord, checksum_of
from models.table.table import Table
from rules.colours import Colour
from rules.game import Phase


class Digest(BaseModel):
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
    keepsakes: dict[str, Any] = {}

    @property
    def progress(self) -> tuple[int, bool, int]:
        return len(self.places), self.phase == "finished", self.entries


def digest_of(table: Table) -> Digest:
    game = table.game
    names = {car: game.name(car) for car, driver in game.drivers.items() if not driver.automatic}
    return Digest(
        entries=table.game_log.latest,
        game=game.id,
        seed=game.seed,
        title=game.settings.title,
        phase=game.phase,
        drivers=[(car, names[car]) for car in game.standings if car in names],
        places=[(names[car], rank) for car, rank in game.final_places() if car in names],
        route_times=[(route, names[car], seconds) for route, car, seconds in game.route_times()],
        keepsakes=game.reusable_setups(),
    )


def digest_columns(table: Table) -> dict[str, Any]:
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
    """None if it has to be made again from its table."""
    with suppress(ValueError):
        return Digest.model_validate(StoredRecord.read(stored, checksum).checked())
    return None
