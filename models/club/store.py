"""Reading a club through a bounded cache, and the one way to change one."""

from __future__ import annotations

import random
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import starmap
from typing import cast

from flask import Flask, current_app
from sqlalchemy import ColumnElement, Connection, Text, delete, insert, select, update
from sqlalchemy import cast as as_type
from sqlalchemy.exc import IntegrityError

from models.club.saved_club import Device, SavedClub, new_key
from models.database.checksum import StoredRecord, checksum_of
from models.database.connection import connected
from models.database.rows import ClubDeviceRow, ClubResultRow, ClubRow, SeatRow, TableRow, now
from models.table.store import ATTEMPTS, BACK_OFF_SECONDS, Opener, free_code, require_room
from rules.club.club import Club
from rules.club.club_json import club_from, club_record, result_record
from rules.club.events.upkeep import kept_up
from rules.club.stored_events import Event, Tournament, WeeklyRally
from rules.refusal import Damaged, NotFound, Unavailable

MAX_CLUBS = 1000
CACHED_CLUBS, CACHED_RESULTS = 20, 10_000

#: By a table's code, the version of it that a change to the club has taken in.
TableVersions = Mapping[str, int]


class Clubs:
    def __init__(self, app: Flask) -> None:
        app.extensions["clubs"] = self
        self.most: int = app.config.get("MAX_CLUBS", MAX_CLUBS)
        self._cache: OrderedDict[str, SavedClub] = OrderedDict()
        self._lock = threading.Lock()
        #: Whether each club was undamaged when this process last read or wrote it.
        self.readable: dict[str, bool] = {}

    def stored(self, code: str) -> SavedClub:
        """The club as it is stored. `models.club.tables.up_to_date` also adds its tables' latest results."""
        query = select(ClubRow.version, ClubRow.keeper_key).where(ClubRow.code == code)
        for _ in range(ATTEMPTS):
            saved_club: SavedClub | None
            with connected() as connection:
                if (latest := connection.execute(query).first()) is None:
                    raise NotFound("club_unknown", "code")
                # The key is compared too, as a deleted club's code can be given out again.
                if (saved_club := self._cache.get(code)) and (
                    saved_club.version,
                    saved_club.keeper_key,
                ) == tuple(latest):
                    return saved_club
                try:
                    saved_club = _read(connection, code, latest.keeper_key, latest.version)
                except ValueError as error:
                    saved_club, failure = None, error
                # The club's rows are read one after another, so start again if it changed in the meantime.
                if connection.execute(query).first() != latest:
                    continue
            if saved_club is None:
                self.readable[code] = False
                current_app.logger.warning("Club %s cannot be read: %r", code, failure)
                raise Damaged("club_damaged")
            return self._remember(saved_club)
        raise Unavailable("storage_busy")

    def change(self, code: str, edit: Callable[[SavedClub], SavedClub]) -> SavedClub:
        """Save what `edit` makes of a club. If another change gets in first, it edits the newer club."""
        return self.report(code, lambda saved_club: (edit(saved_club), {}))

    def report(self, code: str, edit: Callable[[SavedClub], tuple[SavedClub, TableVersions]]) -> SavedClub:
        """Like `change`, but `edit` also says which version of each table it has taken in."""
        for attempt in range(ATTEMPTS):
            before = self.stored(code)
            after, reported = edit(before)
            if after.club is not before.club:
                after = replace(after, club=kept_up(before.club, after.club))
            after = (
                before if after == before else replace(after, version=before.version + 1, is_outdated=False)
            )
            if after is before and not reported:
                return before
            if after.club is not before.club:
                after.club.require_room()
            with connected() as connection:
                if _write(connection, before, after, reported):
                    return self._remember(after)
            time.sleep(random.uniform(0, attempt * BACK_OFF_SECONDS))
        raise Unavailable("storage_busy")

    def create(self, club: Club, phone: str, opener: Opener) -> SavedClub:
        club.require_room()
        for _ in range(ATTEMPTS):
            with connected() as connection, suppress(IntegrityError):
                opened = select(ClubRow.code).where(ClubRow.opened_by == opener.once)
                if opener.once and (code := connection.scalar(opened)):
                    return self.stored(code)
                require_room(connection, ClubRow, self.most, opener)
                saved_club = SavedClub(free_code(connection), club, new_key(), {phone: Device(keeper=True)})
                row = {"code": saved_club.code, "opened_by": opener.once, "opened_from": opener.network}
                connection.execute(insert(ClubRow), {**row, **_columns(saved_club)})
                _write(
                    connection,
                    replace(saved_club, club=replace(club, sources={}), devices={}),
                    saved_club,
                    {},
                )
                return self._remember(saved_club)
        raise Unavailable("storage_busy")

    def with_a_new_code(self, code: str, phone: str) -> SavedClub:
        """Give a club new codes, so that its old link and its club night's link stop working.

        Phones that no longer belong to the club are not told the new code.
        """
        for _ in range(ATTEMPTS):
            before = self.stored(code)
            before.require_keeper(phone)
            with connected() as connection, suppress(IntegrityError):
                if new := _move_to_new_code(connection, before):
                    with self._lock:
                        self._cache.pop(code, None)
                    return self.stored(new)
        raise Unavailable("storage_busy")

    def delete(self, code: str) -> None:
        """Delete a club. Its tables stay, with no club."""
        with connected() as connection:
            connection.execute(delete(ClubRow).where(ClubRow.code == code))
            _release_tables(connection, TableRow.club == code)
            connection.commit()
        with self._lock:
            self._cache.pop(code, None)
        self.readable.pop(code, None)

    def _remember(self, saved_club: SavedClub) -> SavedClub:
        self.readable[saved_club.code] = True
        with self._lock:
            self._cache[saved_club.code] = saved_club
            self._cache.move_to_end(saved_club.code)
            results = sum(len(kept.club.sources) for kept in self._cache.values())
            while len(self._cache) > CACHED_CLUBS or results > CACHED_RESULTS:
                results -= len(self._cache.popitem(last=False)[1].club.sources)
        return saved_club


def clubs() -> Clubs:
    return cast(Clubs, current_app.extensions["clubs"])


def stored_club_record(connection: Connection, code: str) -> StoredRecord:
    """The stored JSON of a club without its results, from the SQL column `book`."""
    query = select(as_type(ClubRow.book, Text), ClubRow.checksum).where(ClubRow.code == code)
    return StoredRecord.read(*connection.execute(query).first() or ("", None))


def stored_results(connection: Connection, code: str) -> Iterator[StoredRecord]:
    query = select(as_type(ClubResultRow.record, Text), ClubResultRow.checksum).filter_by(club=code)
    return starmap(StoredRecord.read, connection.execute(query.order_by(ClubResultRow.id)).all())


def _read(connection: Connection, code: str, keeper_key: str, version: int) -> SavedClub:
    record = stored_club_record(connection, code).checked()
    club = club_from(record, (result.checked() for result in stored_results(connection, code)))
    if is_outdated := record.get("version", 1) == 1:
        # The first format had no zone, and each table had that of the device which opened it.
        zones = select(TableRow.zone).where(TableRow.club == code, TableRow.zone.is_not(None))
        club = replace(club, zone=connection.scalar(zones.order_by(TableRow.created.desc()).limit(1)) or "")
    night_code = connection.scalar(select(ClubRow.night_code).where(ClubRow.code == code))
    return SavedClub(code, club, keeper_key, _devices(connection, code), version, night_code, is_outdated)


def _devices(connection: Connection, code: str) -> dict[str, Device]:
    rows = connection.execute(select(ClubDeviceRow.__table__).where(ClubDeviceRow.club == code))
    return {row.phone: Device(row.keeper, row.member) for row in rows}


def _columns(saved_club: SavedClub) -> dict[str, object]:
    row = {"version": saved_club.version, "keeper_key": saved_club.keeper_key, "name": saved_club.club.name}
    record = club_record(saved_club.club)
    return {
        **row,
        "night_code": saved_club.night_code,
        "book": record,
        "checksum": checksum_of(record),
        "changed": now(),
    }


def redraw_tables(connection: Connection, which: ColumnElement[bool]) -> None:
    """Raise tables' versions, so that each process rereads them and their phones get a new view.

    Their results have not changed, so the versions that the club and the digest have seen are raised too.
    """
    counts = {name: getattr(TableRow, name) + 1 for name in ("version", "reported", "digested")}
    connection.execute(update(TableRow).where(which).values(counts))


def _move_to_new_code(connection: Connection, saved_club: SavedClub) -> str | None:
    """Move a club's rows to a new code, unless it has changed since it was read."""
    old, new = saved_club.code, free_code(connection)
    row = connection.execute(select(ClubRow.__table__).where(ClubRow.code == old)).mappings().first()
    claim = update(ClubRow).filter_by(code=old, version=saved_club.version).values(opened_by=None)
    if row is None or not connection.execute(claim).rowcount:
        return None
    fresh = {
        "code": new,
        "night_code": free_code(connection),
        "version": saved_club.version + 1,
        "changed": now(),
    }
    connection.execute(insert(ClubRow), {**row, **fresh})
    redraw_tables(connection, TableRow.club == old)
    for rows in (ClubResultRow, ClubDeviceRow, TableRow):
        connection.execute(update(rows).where(rows.club == old).values(club=new))
    for phone in filter(saved_club.has_lost_access, saved_club.devices):
        connection.execute(update(ClubDeviceRow).filter_by(club=new, phone=phone).values(member=None))
    connection.execute(delete(ClubRow).where(ClubRow.code == old))
    connection.commit()
    return new


def _write(connection: Connection, before: SavedClub, after: SavedClub, reported: TableVersions) -> bool:
    """Commit the difference between two states of a club. Returns False if another change got in first."""
    code, old, new = after.code, before.club, after.club
    rewrites_all = before.is_outdated and after is not before
    same = {
        at
        for at, source in new.sources.items()
        if old.sources.get(at) is source and old.decisions.get(source.race) == new.decisions.get(source.race)
    }
    same = set() if rewrites_all else same
    written = {at: result_record(new, source) for at, source in new.sources.items() if at not in same}
    records = [
        {"club": code, "id": at, "record": one, "checksum": checksum_of(one)} for at, one in written.items()
    ]
    outdated = [at for at in old.sources if at not in same]
    claim = update(ClubRow).filter_by(code=code, version=before.version, keeper_key=before.keeper_key)
    columns = {"version": before.version} if after is before else _columns(after)
    if not connection.execute(claim.values(columns)).rowcount:
        return False
    if outdated:
        connection.execute(delete(ClubResultRow).filter_by(club=code).where(ClubResultRow.id.in_(outdated)))
    if records:
        connection.execute(insert(ClubResultRow), records)
    for phone, device in after.devices.items() - before.devices.items():
        connection.execute(delete(ClubDeviceRow).filter_by(club=code, phone=phone))
        connection.execute(insert(ClubDeviceRow), {"club": code, "phone": phone, **asdict(device)})
    for table, version in reported.items():
        connection.execute(update(TableRow).filter_by(code=table).values(reported=version))
    _update_table_hosts(connection, before, after)
    for event in (one for at, one in old.events.items() if one is not new.events.get(at)):
        _update_event_tables(connection, code, event, new.events.get(event.id))
    connection.commit()
    return True


def _release_tables(connection: Connection, which: ColumnElement[bool]) -> None:
    """Make tables ordinary ones, with no club."""
    unbound = {"club": None, "members": None, "event": None, "attempt": False, "unlisted": False}
    connection.execute(update(TableRow).where(which).values(**unbound, version=TableRow.version + 1))


def _update_event_tables(connection: Connection, code: str, was: Event, event: Event | None) -> None:
    """A deleted event's tables become ordinary ones, and a closed rally's are listed again.

    The phones at a table that no longer counts are told: after a new draw, a new attempt or the close.
    """
    own = (TableRow.club == code) & (TableRow.event == was.id)
    if event is None:
        _release_tables(connection, own & TableRow.attempt)
        connection.execute(update(TableRow).where(own).values(event=None, version=TableRow.version + 1))
    elif isinstance(was, Tournament) and isinstance(event, Tournament):
        if left_behind := was.codes - event.codes:
            redraw_tables(connection, own & TableRow.code.in_(left_behind))
    elif event.closed and not was.closed:
        connection.execute(update(TableRow).where(own).values(unlisted=False))
        redraw_tables(connection, own)
    elif isinstance(was, WeeklyRally) and isinstance(event, WeeklyRally):
        for _member, table in event.set_aside[len(was.set_aside) :]:
            redraw_tables(connection, own & (TableRow.code == table))


def _update_table_hosts(connection: Connection, before: SavedClub, after: SavedClub) -> None:
    """Take the host's role from former keepers and removed members, even at tables that they opened."""
    removed = (phone for phone in before.devices if before.belongs(phone) and after.has_lost_access(phone))
    former = set(before.keepers).difference(after.keepers).union(removed)
    if former:
        # An entrant who steps down as keeper must still be able to start their own next stage.
        own = SeatRow.code.in_(select(TableRow.code).where(TableRow.club == after.code, ~TableRow.attempt))
        connection.execute(update(SeatRow).where(own, SeatRow.phone.in_(former)).values(host=False))
    if former or set(before.keepers) != set(after.keepers):
        redraw_tables(connection, TableRow.club == after.code)
