"""A whole club as a file. docs/export.md gives the format."""

import re
from collections.abc import Iterable
from dataclasses import replace

from models.clock import servers_zone, zone_called
from models.club.house import Clubhouse
from models.club.store import clubs, stored_book, stored_results
from models.club.tables import tables_of_the_club
from models.database import connected
from models.json_file import JsonFile, written
from models.reading import json_or_text
from models.store import Opener
from rules.club.book import Club
from rules.club.records import VERSION, book_record, club_from, result_record
from rules.club.stored import KEPT_BESIDES, MAX_PLACES_IN_ALL, MAX_RESULTS, Result
from rules.records import Unreadable
from rules.refusal import Invalid, TooLarge

FORMAT = "codriver-club"
_BOOK = ("version", "name", "uid", "zone", "members", "seasons", "latest")
_MOST_RECORDS = KEPT_BESIDES * MAX_RESULTS


def export(club: Club) -> bytes:
    """It holds no table's code, as that lets anyone join the table."""
    book = book_record(replace(club, evening=None))
    records = (result_record(club, _away_from_its_table(source)) for source in club.sources.values())
    return written({"format": FORMAT, "version": VERSION, **book}, "results", records)


def export_as_stored(code: str) -> bytes:
    """For a club that cannot be read. What is no longer JSON is given as a string. Tables' codes are cut."""
    with connected() as connection:
        texts = [stored_book(connection, code) or "", *stored_results(connection, code)]
    tables = set(tables_of_the_club(code))
    book, *results = (
        json_or_text(re.sub(r"\b[A-Z0-9]{6}\b", lambda word: "" if word[0] in tables else word[0], text))
        for text in texts
    )
    head = book if isinstance(book, dict) else {"book": book}
    return written({"format": FORMAT, "version": 1, **head}, "results", results)


def is_a_club_file(content: bytes) -> bool:
    """In UTF-8 or UTF-16. No name can pass for this, as the quotes in a name are escaped."""
    return bool(re.search(rb'"format"\s*:\s*"%b"' % FORMAT.encode(), content.replace(b"\0", b"")))


def import_club(content: bytes, phone: str, opener: Opener) -> Clubhouse:
    file = JsonFile(content, ("format", *_BOOK), "results", _MOST_RECORDS)
    if len(file.starts or ()) > _MOST_RECORDS:
        raise TooLarge("too_many_results", "file", most=MAX_RESULTS, places=MAX_PLACES_IN_ALL)
    version = file.values.get("version")
    if file.values.get("format") != FORMAT or type(version) is not int or not 1 <= version <= 10**9:
        raise Invalid("file_not_export", "file")
    if version > VERSION:
        raise Invalid("file_newer", "file", version=version, known=VERSION)
    try:
        if file.starts is None:
            raise Unreadable("results")
        book = {name: value for name, value in file.values.items() if name in _BOOK}
        club = club_from(book, _records(file), bounded=True)
        if club.zone and not zone_called(club.zone):
            raise Unreadable("zone")
    except Unreadable as fault:
        raise Invalid(
            "file_settings_unknown" if fault.unknown else "file_club", "file", within=fault.field
        ) from None
    club = club.with_sources(*map(_away_from_its_table, club.sources.values()))
    return clubs().create(replace(club, zone=club.zone or opener.zone or servers_zone()), phone, opener)


def _records(file: JsonFile) -> Iterable[object]:
    """The places are counted as they are read, so that a file with too many is never held whole."""
    places = 0
    for record in file.items():
        listed = record.get("places") if isinstance(record, dict) else None
        places += len(listed) if isinstance(listed, list) else 0
        if places > KEPT_BESIDES * MAX_PLACES_IN_ALL:
            raise TooLarge("too_many_results", "file", most=MAX_RESULTS, places=MAX_PLACES_IN_ALL)
        yield record


def _away_from_its_table(source: Result) -> Result:
    return replace(source, played=source.played and replace(source.played, table=""))
