"""Where an entry belongs in a rally, and what a correction changed there, in words."""

from collections import Counter

from rules.clock import clock
from rules.game_log import GameLog
from rules.log import Entry
from rules.rallyman import facts
from rules.rallyman.game import Rally
from views.rallyman.words import flat_tyres
from views.words.language import N_, _
from views.words.shared import from_to

FIGURES = {
    "gear": N_("gear %(change)s"),
    "damage": N_("damage %(change)s"),
    "lost_coast": N_("coast dice lost %(change)s"),
    "lost_brake": N_("brake dice lost %(change)s"),
    "corners": N_("Corners noted in stage %(stage)d: %(change)s."),
    "dirt": N_("Dirt markers in stage %(stage)d: %(change)s."),
}


def stage_title(stage: int) -> str:
    return _("Stage %(stage)d", stage=stage)


def figure(name: str, before: int | None, after: int | None, stage: int, _rally: Rally) -> str:
    if name == "time":
        return from_to(before, after, clock)
    if name == "flats":
        return _("now %(flats)s", flats=flat_tyres(after)) if after else _("no flat tyres now")
    if name == "wet":
        return _("The track is now wet.") if after else _("The track is now dry.")
    return _(FIGURES[name], stage=stage, change=from_to(before, after)) if name in FIGURES else ""


def turn_numbers(game_log: GameLog) -> dict[int, int]:
    """For each turn's entry number, which of its car's turns in that stage it is."""
    turns: Counter[tuple[str, int]] = Counter()
    numbers = {}
    for entry in game_log.entries:
        if isinstance(turn := entry.fact, facts.Turned) and game_log.stands(entry):
            turns[turn.car, turn.stage] += 1
            numbers[entry.number] = turns[turn.car, turn.stage]
    return numbers


def moments(game_log: GameLog) -> dict[int, str]:
    numbers = turn_numbers(game_log)
    words = {count: _("Turn %(turn)d", turn=count) for count in set(numbers.values())}
    return {number: words[count] for number, count in numbers.items()}


def caveat(entry: Entry, rally: Rally) -> str:
    if not isinstance(entry.fact, facts.RunFact):
        return ""
    run = rally.run(entry.fact.car, entry.fact.stage)
    if run.is_replaced(entry):
        return _("The cards were counted later, so this time is not used.")
    short = dict(run.overspent).get(entry.number)
    return _("This spends more tokens than the car had: %(tokens)d too many.", tokens=short) if short else ""


def is_a_first_count(entry: Entry) -> bool:
    """Whether an entry counts the cards of a car that was still racing, and replaces no others."""
    if not isinstance(entry.fact, facts.Tallied) or not entry.effect or entry.effect.remarks:
        return False
    return any(change.car == entry.fact.car and change.before == "racing" for change in entry.effect.changes)
