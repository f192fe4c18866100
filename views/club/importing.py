"""Bringing a spreadsheet into a club, with a preview."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal
from urllib.parse import urlencode

from flask import jsonify, redirect, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from heavy.pool import in_a_worker
from heavy.spreadsheet.reading import Reading, read_results
from models.club.house import Clubhouse
from rules.club import imports, members
from rules.club.book import Club
from rules.club.forms import Id
from rules.club.imports import Brought, Differing
from rules.club.stored import Result
from rules.fields import Name, parse
from rules.refusal import Invalid, TooLarge
from views.bodies import read_body, wants_fragment, wants_json
from views.club import replies, words
from views.downloads import uploaded
from views.faults import Fault
from views.slow import slow
from views.words.refusals import explain_all

blueprint = replies.club_routes("importing")
#: A season whose last race is this long ago, and in another year, is taken to be over.
LONGEST_BREAK = timedelta(days=120)


class Differs(Invalid):
    """The file has some of the club's results with other places, and the keeper has yet to choose."""

    def __init__(self, results: list[Result]) -> None:
        super().__init__("results_differ", "differing", count=len(results), day=results[0].day.isoformat())
        self.results = results


class TakenBack(BaseModel):
    file: Id


class Choices(BaseModel):
    game: Name = ""
    dates: Literal["dmy", "mdy"] | None = None
    differing: Differing | None = None
    preview: bool = False


@dataclass(frozen=True)
class Imported:
    file: int
    count: int
    game: str
    first: date
    last: date

    def season(self, today: date) -> dict[str, object]:
        """The season form's fields. One that may still be running is left open, for the nights to come."""
        is_running = self.last.year == today.year or today - self.last < LONGEST_BREAK
        return {
            "name": self.last.year,
            "game": self.game,
            "from": self.first,
            "to": "" if is_running else self.last,
        }


def _imported(club: Club) -> list[Imported]:
    """The latest first."""
    files: dict[int, list[Result]] = {}
    for source in club.sources.values():
        for file in imports.files_of(source):
            files.setdefault(file, []).append(source)
    return [
        Imported(file, len(own), own[0].game, min(one.day for one in own), max(one.day for one in own))
        for file, own in sorted(files.items(), reverse=True)
    ]


def _page(house: Clubhouse, choices: Choices, **outcome: object) -> str:
    values = {
        "saved": None,
        "reading": None,
        "brought": None,
        "faults": [],
        "differing": [],
        "at_fault": "",
        **outcome,
    }
    name = "_understood" if wants_fragment() else "import"
    return replies.page(
        name, house, choices=choices, imports=_imported(house.club), like=members.like, **values
    )


@blueprint.get("/import")
def form(club: str) -> str:
    counts = [request.args.get(name, 0, type=int) for name in ("added", "known") if name in request.args]
    return _page(replies.kept(club), Choices(), saved=counts if len(counts) == 2 else None)


@blueprint.post("/import")
@slow
def upload(club: str) -> ResponseReturnValue:
    house, choices = replies.kept(club), Choices()
    try:
        content = uploaded()
        sent = {name: value for name, value in request.values.items() if value.strip()}
        choices = parse(Choices, replies.with_its_game(sent))
        reading = in_a_worker(read_results, content, choices.game, words.own_games(), choices.dates)
        brought = _bring(house, reading, choices)
    except (Invalid, TooLarge) as refusal:
        if wants_json():
            raise
        differing = refusal.results if isinstance(refusal, Differs) else []
        page = _page(house, choices, faults=explain_all(refusal), at_fault=refusal.field, differing=differing)
        return page, Fault(refusal).status
    counts = {"added": len(brought.added), "known": brought.known}
    if wants_json():
        return jsonify(counts)
    if choices.preview:
        return _page(house, choices, reading=reading, brought=brought, differing=brought.differing)
    return redirect(f"/c/{club}/import?{urlencode(counts)}", 303)


def _bring(house: Clubhouse, reading: Reading, choices: Choices) -> Brought:
    outcomes, known_as = [], words.known_as()

    def with_the_file(club: Club) -> Club:
        outcomes.append(brought := imports.bring(club, reading.sheets, choices.differing or "keep", known_as))
        if brought.differing and not choices.differing:
            raise Differs(brought.differing)
        return brought.club

    if choices.preview:
        with_the_file(house.club).require_room()
    else:
        replies.edit(house.code, with_the_file)
    return outcomes[-1]


@blueprint.post("/imports/undo")
def take_back(club: str) -> ResponseReturnValue:
    replies.kept(club)
    file = parse(TakenBack, read_body()).file
    return replies.done(replies.edit(club, lambda book: imports.take_back(book, file)), "/import")
