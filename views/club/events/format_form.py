"""A tournament's format as a form, and back."""

from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from rules.club.events import formats
from rules.club.events.forms import TournamentForm
from rules.club.stored_events import MAX_CUTS, MAX_ENTRANTS, MAX_ROUNDS, Format, Tournament
from rules.fields import parse
from rules.game import Game
from rules.refusal import Refusal
from views.club import words as club_words
from views.club.events import words
from views.http.request_body import Form, read_form
from views.table.games import presenters

#: The form's fields that follow from the number of people, until the keeper changes one of them.
SUGGESTED = ("rounds", "table_size", "_semi_final", "_final")


def _suggested(expected: object, game: object) -> dict[str, Any]:
    people = (
        int(str(expected)) if str(expected).isdecimal() and len(str(expected)) < 9 else formats.USUAL_ENTRANTS
    )
    rules = presenters()[game].rules if isinstance(game, str) and game in presenters() else Game
    return formats.suggested(min(max(people, 2), MAX_ENTRANTS), rules.cars_in_the_box)


def parsed(body: dict[str, Any], present: Tournament | None = None) -> TournamentForm:
    """What was sent, on top of the `present` tournament or else of the format that is suggested for it."""
    if isinstance(body.get("game"), str):
        body = {**body, "game": club_words.own_game(body["game"]) or body["game"]}
    if present:
        return parse(
            TournamentForm, {"name": present.name, "game": present.game, **asdict(present.format), **body}
        )
    return parse(TournamentForm, {**_suggested(body.get("expected"), body.get("game")), **body})


def _as_fields(values: dict[str, Any]) -> dict[str, str]:
    cuts: list[object] = ["", "", *values["cuts"]]
    *earlier, semi_final, final = cuts
    own = {name: value for name, value in values.items() if not isinstance(value, list | tuple)}
    own |= {"_earlier_cuts": " ".join(map(str, earlier)).strip(), "_semi_final": semi_final, "_final": final}
    return {name: "" if value is None else str(value) for name, value in own.items()}


def to_form(name: str, game: str, plan: Format) -> Form:
    form = Form({"name": name, "game": game, **_as_fields(asdict(plan))})
    form.update({f"_track.{at}": track for at, track in enumerate(plan.tracks)})
    form["points"] = " ".join(map(str, plan.points))
    return form


def blank(game: str) -> Form:
    plan = parsed({"name": "-", "game": game, "expected": formats.USUAL_ENTRANTS}).format
    form = to_form("", game, plan)
    form.update({"_expected": form["expected"], "_game": game})
    return form


def following(form: Form) -> Form:
    """If the number of people or the game has just been changed, fill in the format that suits them."""
    if "_expected" not in form:
        return form
    was = _as_fields(_suggested(form.get("_expected"), form.get("_game")))
    now = _as_fields(_suggested(form.get("expected"), form.get("game")))
    fresh = Form(form)
    for name in SUGGESTED if all(form.get(name, "") == was[name] for name in SUGGESTED) else ():
        fresh[name] = now[name]
    fresh["_expected"], fresh["_game"] = form.get("expected", ""), form.get("game", "")
    return fresh


def from_form(form: Form) -> dict[str, Any]:
    cuts = [*form.get("_earlier_cuts", "").split(), form.get("_semi_final", ""), form.get("_final", "")]
    tracks = [form.get(f"_track.{at}", "") for at in range(MAX_ROUNDS + MAX_CUTS)]
    while tracks and not tracks[-1]:
        tracks.pop()
    chosen = {"cuts": [cut for cut in cuts if cut.strip() not in ("", "0")], "tracks": tracks}
    return {"best": None, "minutes": None, "expected": None, **read_form(form), **chosen}


@dataclass(frozen=True)
class Preview:
    sentence: str
    #: The name of each round, for its track's field.
    rounds: list[str]


def preview(form: Form) -> Preview | None:
    """The format that a form holds so far, or None while it has a mistake."""
    with suppress(Refusal):
        plan = parsed({**from_form(form), "name": "-"}).format
        names = [words.round_name(plan, number) for number in range(1, plan.all_rounds + 1)]
        return Preview(words.format_sentence(plan, plan.expected), names)
    return None
