"""A rally's facts in words."""

from collections import Counter
from typing import assert_never

from rules.clock import clock
from rules.log import Entry, Fact
from rules.night import Night
from rules.rallyman import facts
from rules.rallyman.rally import Rally
from rules.rallyman.run import Run
from rules.rallyman.settings import RallySettings
from views.language import N_, _, ngettext
from views.words.shared import from_to, listed

SURFACES = {"asphalt": N_("Asphalt"), "snow": N_("Snow"), "mixed": N_("Mixed")}
TYRES = {"asphalt": N_("Asphalt tyres"), "snow": N_("Snow tyres")}
#: What the back of a crash card can lead to, by the damage done.
TERRAIN = (N_("Spin, grass or gravel"), N_("Forest or water"), N_("Mountain, rock or building"))
#: The cards that have no gear, on the small pile.
PILE_MARKS = {"crash": "!", "spare": "o", "sisu": "S"}
FIGURES = {
    "gear": N_("gear %(change)s"),
    "damage": N_("damage %(change)s"),
    "flats": N_("flats %(change)s"),
    "lost_coast": N_("coast dice lost %(change)s"),
    "lost_brake": N_("brake dice lost %(change)s"),
}


def stage_title(stage: int) -> str:
    return _("Stage %(stage)d", stage=stage)


def figure(name: str, before: int | None, after: int | None, _stage: int, _rally: Rally) -> str:
    if name == "time":
        return from_to(before, after, clock)
    return _(FIGURES[name], change=from_to(before, after)) if name in FIGURES else ""


def moments(night: Night) -> dict[int, str]:
    turns: Counter[tuple[str, int]] = Counter()
    numbers = {}
    for entry in night.entries:
        if isinstance(turn := entry.fact, facts.Turned) and night.stands(entry):
            turns[turn.car, turn.stage] += 1
            numbers[entry.number] = turns[turn.car, turn.stage]
    words = {count: _("Turn %(turn)d", turn=count) for count in set(numbers.values())}
    return {number: words[count] for number, count in numbers.items()}


def caveat(entry: Entry, rally: Rally) -> str:
    if not isinstance(entry.fact, facts.RunFact):
        return ""
    run = rally.run(entry.fact.car, entry.fact.stage)
    if run.is_replaced(entry):
        return _("Replaced by a tally, so its time does not count.")
    short = dict(run.overspent).get(entry.number)
    return _("Spends more tokens than the car held: %(tokens)d more.", tokens=short) if short else ""


def flats(count: int) -> str:
    return ngettext("%(num)d flat", "%(num)d flats", count) if count else ""


def tokens(count: int) -> str:
    return ngettext("%(num)d token", "%(num)d tokens", count) if count else ""


def card(name: str) -> str:
    named = {"crash": _("crash"), "spare": _("spare"), "sisu": _("SISU"), "typed": _("time typed")}
    return named.get(name) or _("gear %(gear)s", gear=name)


def condition(run: Run, settings: RallySettings) -> str:
    """What the dice on the dashboard do not show."""
    by_count = run.damage and (settings.dirt or settings.damage == "dice_count")
    parts = (
        by_count and ngettext("%(num)d gear die lost", "%(num)d gear dice lost", run.damage),
        run.lost_brake and ngettext("%(num)d brake die lost", "%(num)d brake dice lost", run.lost_brake),
        flats(run.flats),
        _("spare on board") if run.spare else _("no spare"),
    )
    return " · ".join(str(part) for part in parts if part)


def rest_of_pile(run: Run) -> str:
    others = (f"{card(name)} × {stack.count}" for name, stack in run.pile.items() if not name.isdigit())
    rest = listed(*others, tokens(run.tokens))
    return _("Also %(rest)s.", rest=rest) if rest else ""


def _turn(turn: facts.Turned, dirt: bool) -> str:
    gear_dice = ngettext("%(num)d gear die lost", "%(num)d gear dice lost", turn.damage)
    return listed(
        card(str(turn.gear) if turn.card == "gear" else turn.card) + (f" ({turn.dice})" if turn.dice else ""),
        f"+{clock(turn.seconds)}",
        turn.damage and (gear_dice if dirt else _("%(damage)d damage", damage=turn.damage)),
        turn.lost_coast and ngettext("%(num)d coast die lost", "%(num)d coast dice lost", turn.lost_coast),
        turn.lost_brake and ngettext("%(num)d brake die lost", "%(num)d brake dice lost", turn.lost_brake),
        tokens(turn.earned),
        turn.spent and ngettext("%(num)d token spent", "%(num)d tokens spent", turn.spent),
        flats(turn.punctures),
    )


def describe(fact: Fact, rally: Rally) -> str:
    assert isinstance(fact, facts.Own), fact
    match fact:
        case facts.Turned():
            return _turn(fact, rally.settings.dirt)
        case facts.CardAdded():
            return _(
                "missed card in stage %(stage)d: %(card)s, +%(time)s",
                stage=fact.stage,
                card=card(str(fact.gear) if fact.card == "gear" else fact.card),
                time=clock(fact.seconds),
            )
        case facts.Entered():
            return _("enters stage %(stage)d", stage=fact.stage)
        case facts.Tallied():
            return _("stage %(stage)d tallied: %(time)s", stage=fact.stage, time=clock(fact.seconds))
        case facts.Punctured():
            return _("a flat tyre")
        case facts.SpareFitted():
            return _("spare fitted, +%(time)s", time=clock(fact.seconds))
        case facts.Finished():
            return _("finishes stage %(stage)d", stage=fact.stage)
        case facts.Retired():
            return _("retires from stage %(stage)d", stage=fact.stage)
        case facts.TyresFitted():
            return _(TYRES[fact.tyres])
        case facts.StageStarted():
            return _("Stage %(stage)d starts", stage=fact.stage)
        case facts.StageEnded():
            return _("The stage is ended")
        case _:
            assert_never(fact)
