"""Exporting and importing a whole club. docs/export.md gives the format."""

import json
import re
from dataclasses import replace
from typing import Any

from heavy.read_export import CLUB_FORMAT
from models.club.saved_club import SavedClub, new_key
from models.club.store import clubs, stored_club_record, stored_results
from models.club.tables import tables_of_the_club
from models.database.connection import connected
from models.json_file import written
from models.table.store import Opener
from models.time_zones import servers_zone, zone_called
from rules.club.club import Club
from rules.club.club_json import VERSION, club_record, result_record
from rules.club.events import privacy
from rules.club.stored import Result
from rules.refusal import Invalid


def export(club: Club, phone: str) -> bytes:
    """A club as a file for one phone. Tables' codes are left out, as anyone with a code can join there."""
    events = {at: privacy.for_export(event, phone) for at, event in club.events.items()}
    record = club_record(replace(club, club_night=None, events=events))
    records = (result_record(club, _away_from_its_table(source)) for source in club.sources.values())
    return written({"format": CLUB_FORMAT, "version": VERSION, **record}, "results", records)


def export_as_stored(code: str) -> bytes:
    """Export a damaged club without tables' codes. A record that is not valid JSON is given as a string."""
    with connected() as connection:
        records = [stored_club_record(connection, code), *stored_results(connection, code)]
    tables = set(tables_of_the_club(code))
    record, *results = (
        json.loads(re.sub(r"\b[A-Z0-9]{6}\b", lambda word: "" if word[0] in tables else word[0], text))
        for text in (json.dumps(one.marked) for one in records)
    )
    head = record if isinstance(record, dict) else {"book": record}
    return written({"format": CLUB_FORMAT, "version": 1, **_without_secrets(head)}, "results", results)


def _without_secrets(head: dict[str, Any]) -> dict[str, Any]:
    """A damaged club's record without its events' keys and phones, or the times of an open rally."""
    if isinstance(book := head.get("book"), str):
        # Text that is not JSON cannot be picked apart. The events are its last field.
        return {"book": re.split(r'"(?:events|key|attempts|stages)"', book)[0]}

    def cleaned(value: Any) -> Any:
        if not isinstance(value, dict):
            return [cleaned(one) for one in value] if isinstance(value, list) else value
        secret = ("key", "phone", "phones", *(() if value.get("closed") is True else ("attempts",)))
        return {name: cleaned(inner) for name, inner in value.items() if name not in secret}

    return {name: cleaned(value) for name, value in head.items()}


def import_club(club: Club, phone: str, opener: Opener) -> SavedClub:
    if club.zone and not zone_called(club.zone):
        raise Invalid("file_club", "file", within="zone")
    club = club.with_sources(*map(_away_from_its_table, club.sources.values()))
    events = {at: privacy.away_from_its_tables(event, new_key()) for at, event in club.events.items()}
    club = replace(club, events=events)
    return clubs().create(replace(club, zone=club.zone or opener.zone or servers_zone()), phone, opener)


def _away_from_its_table(source: Result) -> Result:
    return replace(source, played=source.played and replace(source.played, table=""))
