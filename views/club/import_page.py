"""The page that imports a spreadsheet into a club, with a preview."""

from dataclasses import dataclass
from datetime import date, timedelta
from urllib.parse import urlencode

from flask import Response, jsonify, redirect, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from heavy.pool import in_a_worker
from heavy.spreadsheet.choices import Choices, ClubKnowledge
from heavy.spreadsheet.reading import Reading, read_results
from models.club.saved_club import SavedClub
from rules.club import imports, seasons
from rules.club.club import Club
from rules.club.forms import SCALE, Id
from rules.club.imports import ImportOutcome
from rules.club.stored import Result
from rules.fields import parse
from rules.refusal import Invalid, TooLarge
from views.club import import_choices, import_words, replies, words
from views.club.import_review import ImportReview
from views.http.form_errors import FormError
from views.http.request_body import only, read_body, wants_fragment, wants_json
from views.http.slow_routes import slow
from views.sharing import downloads

blueprint = replies.club_routes("importing")
#: A sheet's totals are tried with the scales of this many of the latest seasons.
SCALES_TRIED = 5
#: A season whose last race is this long ago, and in another year, is taken to be over.
LONGEST_BREAK = timedelta(days=120)


class ImportToUndo(BaseModel):
    file: Id


@dataclass(frozen=True)
class PastImport:
    file: int
    count: int
    game: str
    first: date
    last: date

    def season(self, today: date) -> dict[str, object]:
        """The season form's fields for these results. A season that may still be running gets no last day."""
        is_running = self.last.year == today.year or today - self.last < LONGEST_BREAK
        return {
            "name": self.last.year,
            "game": self.game,
            "from": self.first,
            "to": "" if is_running else self.last,
        }


def _past_imports(club: Club) -> list[PastImport]:
    """The club's imports, the latest first."""
    files: dict[int, list[Result]] = {}
    for source in club.sources.values():
        for file in imports.files_of(source):
            files.setdefault(file, []).append(source)
    return [
        PastImport(file, len(own), own[0].game, min(one.day for one in own), max(one.day for one in own))
        for file, own in sorted(files.items(), reverse=True)
    ]


def _page(saved_club: SavedClub, review: ImportReview, saved: list[int] | None = None) -> str:
    past = _past_imports(saved_club.club)
    scoring = only(request.args, ("points", "best"))
    return replies.page(
        "import/_review" if wants_fragment() else "import",
        saved_club,
        review=review,
        saved=saved,
        imports=past,
        season_fields=past[0].season(saved_club.today) | scoring if past else None,
    )


@blueprint.get("/import")
def form(club: str) -> str:
    counts = [request.args.get(name, 0, type=int) for name in ("added", "known") if name in request.args]
    return _page(replies.club_for_keeper(club), ImportReview(Choices()), counts if len(counts) == 2 else None)


@blueprint.get("/sample.csv")
def sample(club: str) -> Response:
    return downloads.as_csv("codriver-sample.csv", import_words.sample(replies.club_for_keeper(club).today))


@blueprint.post("/import")
@slow
def upload(club: str) -> ResponseReturnValue:
    saved_club, review = replies.club_for_keeper(club), ImportReview(Choices())
    try:
        content, review.choices = downloads.uploaded(), import_choices.sent()
        review.reading = in_a_worker(read_results, content, review.choices, _club_knowledge(saved_club))
        outcome = _import_or_preview(saved_club, review.reading, review)
    except (Invalid, TooLarge) as refusal:
        if wants_json():
            raise
        is_the_readings = review.reading and (own := review.reading.refusal) and own.reason == refusal.reason
        review.refusal = None if is_the_readings else refusal
        return _page(saved_club, review), FormError(refusal).status
    counts = {"added": len(outcome.added), "known": outcome.already_known}
    if wants_json():
        return jsonify(counts)
    if review.choices.preview:
        return _page(saved_club, review)
    return redirect(f"/c/{club}/import?{urlencode({**counts, **review.scoring})}", 303)


def _club_knowledge(saved_club: SavedClub) -> ClubKnowledge:
    club = saved_club.club
    own = [season.points for season in seasons.latest_first(club, saved_club.today)][:SCALES_TRIED]
    return ClubKnowledge(
        saved_club.today, words.own_games(), list(dict.fromkeys([*own, SCALE])), club.headings, club.figures
    )


def _import_or_preview(saved_club: SavedClub, reading: Reading, review: ImportReview) -> ImportOutcome:
    """Import the results, unless this is a preview.

    While a doubt is open it raises, and saves nothing. `review` still gets what the file would add.
    """
    choices, known_as, outcomes = review.choices, words.known_as(), []

    def with_the_file(club: Club) -> Club:
        if reading.faults and reading.refusal:
            raise reading.refusal
        review.outcome = outcome = imports.import_results(
            club, reading.results, choices.differing or "keep", known_as
        )
        outcomes.append(outcome)
        # A newer version of a file with no dates must get the same dates as before, or its races count twice.
        for old in outcome.on_other_days[:1] if reading.undated else ():
            doubt = Invalid("same_on_another_day", "accept", value=words.title(old), day=old.day.isoformat())
            (reading.accepted if choices.accept else reading.doubts).append(doubt)
        if reading.refusal:
            raise reading.refusal
        if outcome.differing and not choices.differing:
            first = outcome.differing[0].day.isoformat()
            raise Invalid("results_differ", "differing", count=len(outcome.differing), day=first)
        return imports.with_remembered_choices(outcome.club, reading.learnt, choices.cells)

    if choices.preview:
        with_the_file(saved_club.club).require_room()
    else:
        replies.edit(saved_club.code, with_the_file)
    return outcomes[-1]


@blueprint.post("/imports/undo")
def take_back(club: str) -> ResponseReturnValue:
    replies.club_for_keeper(club)
    file = parse(ImportToUndo, read_body()).file
    return replies.done(
        replies.edit(club, lambda current_club: imports.take_back(current_club, file)), "/import"
    )
