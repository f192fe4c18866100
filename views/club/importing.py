"""Bringing a spreadsheet into a club, with a preview."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import Literal
from urllib.parse import urlencode

from flask import jsonify, redirect, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from models.club.house import Clubhouse
from models.spreadsheet.reading import Reading, read_results
from rules.club import imports, members
from rules.club.book import Club
from rules.club.imports import Brought, Differing
from rules.fields import Name, parse
from rules.refusal import Invalid, TooLarge
from views.bodies import read_body, wants_fragment, wants_json
from views.club import replies, words
from views.downloads import uploaded
from views.faults import Fault
from views.words.refusals import explain_all

blueprint = replies.club_routes("importing")


class Choices(BaseModel):
    game: Name = ""
    dates: Literal["dmy", "mdy"] | None = None
    differing: Differing | None = None
    preview: bool = False


@dataclass(frozen=True)
class Imported:
    file: str
    count: int
    game: str
    first: date
    last: date


def _imported(club: Club) -> list[Imported]:
    """The latest first."""
    found = []
    for file, count in Counter(result.file for result in club.results.values() if result.file).items():
        own = [result for result in club.results.values() if result.file == file]
        days = [result.day for result in own]
        found.append((own[0].id, Imported(file, count, own[0].game, min(days), max(days))))
    return [imported for _id, imported in sorted(found, key=lambda pair: -pair[0])]


def _page(house: Clubhouse, choices: Choices, **outcome: object) -> str:
    values = {"saved": None, "reading": None, "brought": None, "faults": [], "at_fault": "", **outcome}
    name = "_understood" if wants_fragment() else "import"
    return replies.page(
        name, house, choices=choices, imports=_imported(house.club), like=members.like, **values
    )


@blueprint.get("/import")
def form(club: str) -> str:
    counts = [request.args.get(name, 0, type=int) for name in ("added", "known") if name in request.args]
    return _page(replies.kept(club), Choices(), saved=counts if len(counts) == 2 else None)


@blueprint.post("/import")
def upload(club: str) -> ResponseReturnValue:
    house, choices = replies.kept(club), Choices()
    try:
        content = uploaded()
        sent = {name: value for name, value in request.values.items() if value.strip()}
        choices = parse(Choices, replies.with_its_game(sent))
        reading = read_results(content, choices.game, words.own_game, choices.dates)
        brought = _bring(house, reading, choices)
    except (Invalid, TooLarge) as refusal:
        if wants_json():
            raise
        return _page(house, choices, faults=explain_all(refusal), at_fault=refusal.field), Fault(
            refusal
        ).status
    counts = {"added": len(brought.added), "known": brought.known}
    if wants_json():
        return jsonify(counts)
    if choices.preview:
        return _page(house, choices, reading=reading, brought=brought)
    return redirect(f"/c/{club}/import?{urlencode(counts)}", 303)


def _bring(house: Clubhouse, reading: Reading, choices: Choices) -> Brought:
    outcomes = []

    def with_the_file(club: Club) -> Club:
        outcomes.append(brought := imports.bring(club, reading.sheets, choices.differing or "keep"))
        if brought.differing and not choices.differing:
            first = brought.differing[0].day.isoformat()
            raise Invalid("results_differ", "differing", count=len(brought.differing), day=first)
        return brought.club

    if choices.preview:
        with_the_file(house.club).require_room()
    else:
        replies.edit(house.code, with_the_file)
    return outcomes[-1]


@blueprint.post("/imports/undo")
def take_back(club: str) -> ResponseReturnValue:
    file = str(read_body().get("file", ""))
    return replies.done(replies.edit(club, lambda book: imports.take_back(book, file)), "/import")
