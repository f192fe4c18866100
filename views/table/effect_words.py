"""A correction's effect in words, such as "Cleo, stage 1: 5:10 → 6:40, retired. Falls to 3rd"."""

from collections.abc import Callable
from typing import Any

from rules.colours import Colour
from rules.effects import Change, Effect, Value
from rules.game import Game
from views.table.presenter import AnyPresenter
from views.words.language import N_, _
from views.words.refusals import explain
from views.words.shared import STATUSES, colon, listed, ordinal

RACING = {**STATUSES, "racing": N_("racing again")}
SEATS: dict[Value, str] = {
    "present": N_("%(name)s is at the table."),
    "left": N_("%(name)s has gone home."),
    None: N_("%(name)s is removed from the table."),
}


def sentences(
    effect: Effect,
    game: Game[Any],
    presenter: AnyPresenter,
    name: Callable[[Colour], str],
    first: Colour | None,
    is_settings_change: bool,
) -> list[str]:
    """The effect's remarks, a line for each car starting with `first`, then the whole table's changes."""
    cars = dict.fromkeys(car for car in (first, *(change.car for change in effect.changes)) if car)
    lines = [
        _car_line([c for c in effect.changes if c.car == car], name(car), game, presenter) for car in cars
    ]
    lines += [_table_line(change, game, presenter) for change in effect.changes if change.car is None]
    remarks = [explain(remark) for remark in effect.remarks]
    if any(lines):
        return [*remarks, *filter(None, lines)]
    if is_settings_change:
        return [*remarks, _("No result so far changes.")]
    why = remarks[0] if remarks else _("The standings are as they were.")
    return [_("No change: %(why)s", why=why[0].lower() + why[1:]), *remarks[1:]]


def _car_line(changes: list[Change], name: str, game: Game[Any], presenter: AnyPresenter) -> str:
    phrases: list[str] = []
    for part in dict.fromkeys(change.part for change in changes if change.part):
        if figures := listed(
            *(_figure_words(change, game, presenter) for change in changes if change.part == part)
        ):
            title = presenter.part_title(part)
            label = title if phrases else f"{name}, {title.lower()}"
            phrases.append(f"{label}{colon()}{figures}.")
    for change in changes:
        if change.name == "seat" and change.after in SEATS:
            phrases.append(_(SEATS[change.after], name=name))
        elif change.name == "rank" and isinstance(change.before, int) and isinstance(change.after, int):
            phrases.append(
                _rank_words(change.after > change.before, ordinal(change.after), "" if phrases else name)
            )
    return " ".join(phrases)


def _figure_words(change: Change, game: Game[Any], presenter: AnyPresenter) -> str:
    if change.name == "status":
        return _(RACING[str(change.after)]) if change.after in RACING else ""
    # An imported log can hold any figures.
    if isinstance(change.before, str) or isinstance(change.after, str):
        return ""
    return presenter.describe_change(change.name, change.before, change.after, change.part, game)


def _rank_words(falls: bool, rank: str, name: str) -> str:
    if not name:
        return _("Falls to %(place)s.", place=rank) if falls else _("Rises to %(place)s.", place=rank)
    if falls:
        return _("%(name)s falls to %(place)s.", name=name, place=rank)
    return _("%(name)s rises to %(place)s.", name=name, place=rank)


def _table_line(change: Change, game: Game[Any], presenter: AnyPresenter) -> str:
    if change.name != "phase":
        return _figure_words(change, game, presenter)
    if change.after == "finished":
        return _("The standings are final.")
    return _("The night goes on.") if change.before == "finished" else ""
