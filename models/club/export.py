"""A whole club as a file. docs/export.md gives the format."""

import json
import re
from dataclasses import replace

from heavy.read_export import CLUB_FORMAT
from models.club.saved_club import SavedClub
from models.club.store import clubs, stored_book, stored_results
from models.club.tables import tables_of_the_club
from models.database.connection import connected
from models.json_file import written
from models.table.store import Opener
from models.time_zones import servers_zone, zone_called
from rules.club.club import Club
from rules.club.club_json import VERSION, book_record, result_record
from rules.club.stored import Result
from rules.refusal import Invalid


def export(club: Club) -> bytes:
    """It holds no table's code, as that lets anyone join the table."""
    book = book_record(replace(club, evening=None))
    records = (result_record(club, _away_from_its_table(source)) for source in club.sources.values())
    return written({"format": CLUB_FORMAT, "version": VERSION, **book}, "results", records)


def export_as_stored(code: str) -> bytes:
    """For a club that cannot be read. What is no longer JSON is given as a string. Tables' codes are cut."""
    with connected() as connection:
        records = [stored_book(connection, code), *stored_results(connection, code)]
    tables = set(tables_of_the_club(code))
    book, *results = (
        json.loads(re.sub(r"\b[A-Z0-9]{6}\b", lambda word: "" if word[0] in tables else word[0], text))
        for text in (json.dumps(record.marked) for record in records)
    )
    head = book if isinstance(book, dict) else {"book": book}
    return written({"format": CLUB_FORMAT, "version": 1, **head}, "results", results)


def import_club(club: Club, phone: str, opener: Opener) -> SavedClub:
    if club.zone and not zone_called(club.zone):
        raise Invalid("file_club", "file", within="zone")
    club = club.with_sources(*map(_away_from_its_table, club.sources.values()))
    return clubs().create(replace(club, zone=club.zone or opener.zone or servers_zone()), phone, opener)


def _away_from_its_table(source: Result) -> Result:
    return replace(source, played=source.played and replace(source.played, table=""))
