"""A whole club as a file. docs/export.md gives the format."""

import re
from collections.abc import Iterable
from dataclasses import replace

from models.club.house import Clubhouse
from models.club.store import clubs, stored_book, stored_results
from models.database import connected
from models.json_file import JsonFile, written
from models.reading import json_or_text
from models.store import Opener
from rules.club.book import MAX_PLACES_IN_ALL, MAX_RESULTS, Club, Result, best_first
from rules.club.records import as_record, book_record, club_from, result_from
from rules.records import Unreadable
from rules.refusal import Invalid, TooLarge

FORMAT = "codriver-club"
VERSION = 1
_HEADER = {"format": FORMAT, "version": VERSION}
_BOOK = ("name", "uid", "members", "seasons", "latest")


def export(club: Club) -> bytes:
    """It holds no table's code, as that lets anyone join the table."""
    members = {at: replace(member, came_with="") for at, member in club.members.items()}
    book = book_record(replace(club, members=members, evening=None))
    records = (as_record(_away_from_its_table(result)) for result in club.results.values())
    return written({**_HEADER, **book}, "results", records)


def export_as_stored(code: str) -> bytes:
    """For a club that cannot be read. What is no longer JSON is given as a string."""
    with connected() as connection:
        book, results = json_or_text(stored_book(connection, code)), stored_results(connection, code)
    head = book if isinstance(book, dict) else {"book": book}
    return written({**_HEADER, **head}, "results", map(json_or_text, results))


def is_a_club_file(content: bytes) -> bool:
    """In UTF-8 or UTF-16. No name can pass for this, as the quotes in a name are escaped."""
    return bool(re.search(rb'"format"\s*:\s*"%b"' % FORMAT.encode(), content.replace(b"\0", b"")))


def import_club(content: bytes, phone: str, opener: Opener) -> Clubhouse:
    file = JsonFile(content, ("format", "version", *_BOOK), "results", MAX_RESULTS)
    if len(file.starts or ()) > MAX_RESULTS:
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
        club = club_from(book, _results(file), bounded=True)
    except Unreadable as fault:
        raise Invalid(
            "file_settings_unknown" if fault.unknown else "file_club", "file", within=fault.field
        ) from None
    return clubs().create(club, phone, opener)


def _results(file: JsonFile) -> Iterable[Result]:
    places = 0
    for at, record in enumerate(file.items()):
        result = result_from(record, at, bounded=True)
        if (places := places + len(result.places)) > MAX_PLACES_IN_ALL:
            raise TooLarge("too_many_results", "file", most=MAX_RESULTS, places=MAX_PLACES_IN_ALL)
        yield replace(_away_from_its_table(result), places=best_first(result.places))


def _away_from_its_table(result: Result) -> Result:
    return replace(result, played=result.played and replace(result.played, table=""))
