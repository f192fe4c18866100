"""Where an entry belongs in a championship, and what a correction changed there, in words."""

from functools import partial

from rules.game_log import GameLog
from rules.heat.fact_parts import Spot
from rules.heat.facts import Move, Turned
from rules.heat.game import Championship
from rules.heat.settings import HeatSettings
from views.heat import words
from views.words.language import N_, _
from views.words.names import name_of
from views.words.shared import from_to, ordinal

FIGURES = {
    "points": N_("points %(change)s"),
    "engine": N_("engine %(change)s"),
    "stress": N_("stress %(change)s"),
    "sponsors": N_("sponsors %(change)s"),
    "gear": N_("gear %(change)s"),
    "round": N_("Round %(change)s."),
}


def part_title(race: int) -> str:
    return _("Race %(race)d", race=race)


def describe_change(name: str, before: int | None, after: int | None, race: int, game: Championship) -> str:
    match name:
        case "place" if before is None and after:
            return _("%(place)s place", place=ordinal(after))
        case "place" if before and after is None:
            return _("loses %(place)s place", place=ordinal(before))
        case "place":
            return from_to(before, after, ordinal)
        case "points":
            before, after = before or 0, after or 0
        case "owes":
            return words.owing(after) if after else _("owes nothing")
        case "paid" if before is not None and after is not None:
            if after > before:
                return _("pays %(heat)d heat more", heat=after - before)
            return _("pays %(heat)d heat less", heat=before - after)
        case "owes_stress":
            return words.owing_stress(after) if after else _("owes no stress")
        case "owes_spins":
            return _("has a spin to play") if after else _("has no spin to play")
        case "full":
            return _("It is now a full race.") if after else _("The app now checks corners only.")
        case "awaits_reveal":
            return _("The Legends wait for the cards to be chosen.") if after else ""
        case "lane":
            return _("on the outside") if after else _("on the race line")
        case "space":
            settings = game.races[race - 1].settings if 0 < race <= len(game.races) else game.settings
            return from_to(before, after, partial(_space, settings))
        case _:
            pass
    return _(FIGURES[name], change=from_to(before, after)) if name in FIGURES else ""


def _space(settings: HeatSettings, space: int) -> str:
    return words.place(settings, Spot(space))


def moments(game_log: GameLog) -> dict[int, str]:
    """The round of each move in the log, as a title, by entry."""
    rounds = {e.number: e.fact.round for e in game_log.entries if isinstance(e.fact, Move) and e.fact.round}
    titles = {number: _("Round %(round)d", round=number) for number in set(rounds.values())}
    return {entry: titles[number] for entry, number in rounds.items()}


def displaced(turn: Turned, game: Championship) -> list[str]:
    """A sentence for each other car that logging this turn would put on another space."""
    race = game.race
    return [
        _(
            "%(name)s moved after this car, and goes %(where)s.",
            name=name_of(game, shift.car),
            where=words.to_space(race.settings, shift.spot, names_corner=True),
        )
        for shift in turn.displaced
        if shift.spot.space != race.cars[shift.car].spot.space
    ]
