"""What is worth telling about a finished rally.

Each highlight is left out if the log cannot prove it. A stage that was counted at the end has no turns,
and one whose time was typed has no cards either.
"""

from collections import Counter
from collections.abc import Mapping
from typing import cast

from rules.clock import clock
from rules.colours import Colour
from rules.game_log import GameLog
from rules.rallyman.facts import Turned
from rules.rallyman.game import Rally
from rules.rallyman.stage.run import Run
from rules.rallyman.stage.stage import Stage
from rules.rallyman.standings import lacks_a_time
from views.table.highlights import few_names, first_few, leaders
from views.table.presenter import Highlight
from views.words.language import _, ngettext
from views.words.names import short_name
from views.words.shared import ordinal

#: The most seconds between the first two cars in a close stage.
CLOSE = 10
CRASH_CARDS = {"crash", "gear_00"}


def highlights(game_log: GameLog) -> list[Highlight]:
    rally = cast(Rally, game_log.game)
    if not _stages(rally):
        return []
    facts = (entry.fact for entry in game_log.standing())
    turns = [fact for fact in facts if isinstance(fact, Turned) and fact.stage in _stages(rally)]
    return first_few(
        _comeback(rally),
        _boldest_attack(rally, turns),
        _no_crash(rally, turns),
        _closest_stage(rally),
        _stage_wins(rally),
        _top_gear(rally),
        _winning_margin(rally),
    )


def _stages(rally: Rally) -> dict[int, Stage]:
    """The stages that count, by number."""
    return {number: stage for number, stage in enumerate(rally.stages, 1) if not stage.void}


def _runs(rally: Rally) -> list[tuple[Colour, Run]]:
    return [(car, run) for stage in _stages(rally).values() for car, run in stage.runs.items()]


def _knows_every_card(rally: Rally) -> bool:
    return not any("typed" in run.pile for _car, run in _runs(rally))


def _names(rally: Rally, cars: list[Colour]) -> str:
    """The drivers' names, or "" for what everyone has done."""
    return "" if len(cars) == len(rally.drivers) > 1 else few_names(rally, cars)


def _most(rally: Rally, scores: Mapping[Colour, int]) -> tuple[str, int]:
    """The highest score, with the names of all who have it."""
    cars, most = leaders(scores.items())
    return _names(rally, [car for car in rally.overall if car in cars]), most


def _comeback(rally: Rally) -> Highlight | None:
    """The one driver who gained the most places after the first stage, if that is two or more."""
    first, last = rally.classification_after(1), rally.overall
    places = {
        car: (before, after)
        for car in last
        if (before := first[car].rank) and (after := last[car].rank) and not lacks_a_time(rally, car)
    }
    best, gain = leaders((car, before - after) for car, (before, after) in places.items())
    if len(best) != 1 or gain < 2:
        return None
    start, end = map(ordinal, places[best[0]])
    name = short_name(rally, best[0])
    return Highlight(
        _("Best comeback"), _("%(name)s: from %(before)s to %(after)s", name=name, before=start, after=end)
    )


def _boldest_attack(rally: Rally, turns: list[Turned]) -> Highlight | None:
    if any(run.tally for _car, run in _runs(rally)):
        return None
    dice: Counter[Colour] = Counter()
    for turn in turns:
        if turn.card not in ("crash", "sisu"):
            dice[turn.car] = max(dice[turn.car], turn.earned)
    names, most = _most(rally, dice)
    words = ngettext("%(names)s: %(num)d die", "%(names)s: %(num)d dice", most, names=names)
    return Highlight(_("Most dice at once, with no crash"), words) if names and most > 1 else None


def _no_crash(rally: Rally, turns: list[Turned]) -> Highlight | None:
    """The drivers who finished every stage without a crash, if somebody else did crash."""
    crashed = {car for car, run in _runs(rally) if CRASH_CARDS & run.pile.keys()}
    crashed |= {turn.car for turn in turns if turn.card == "crash"}
    if not crashed or not _knows_every_card(rally):
        return None
    finishes = Counter(car for car, run in _runs(rally) if run.status == "finished")
    clean = [car for car in rally.overall if car not in crashed and finishes[car] == len(_stages(rally))]
    names = _names(rally, clean)
    return Highlight(_("Not one crash"), names) if names else None


def _closest_stage(rally: Rally) -> Highlight | None:
    """The one stage that was won by the fewest seconds. A shared win is closer still, and has no winner."""
    margins = {}
    for number, stage in _stages(rally).items():
        home = sorted((run.time, car) for car, run in stage.runs.items() if run.status == "finished")
        if len(home) > 1:
            margins[number] = (home[1][0] - home[0][0], home[0][1])
    least = min((margin for margin, _car in margins.values()), default=0)
    closest = [(number, car) for number, (margin, car) in margins.items() if margin == least]
    if len(margins) < 2 or len(closest) > 1 or not 0 < least <= CLOSE:
        return None
    ((number, winner),) = closest
    name, time = short_name(rally, winner), clock(least)
    words = _("%(name)s won stage %(stage)d by %(time)s", name=name, stage=number, time=time)
    return Highlight(_("Closest stage"), words)


def _stage_wins(rally: Rally) -> Highlight | None:
    wins = Counter(
        car
        for stage in _stages(rally).values()
        for car, run in stage.runs.items()
        if run.status == "finished" and run.time == stage.best
    )
    names, most = _most(rally, wins)
    if not names or most < 2 or len(rally.drivers) < 2:
        return None
    words = _("%(names)s: %(wins)d of %(stages)d", names=names, wins=most, stages=len(_stages(rally)))
    return Highlight(_("Most stage wins"), words)


def _top_gear(rally: Rally) -> Highlight | None:
    gear = rally.settings.gears
    cards: Counter[Colour] = Counter()
    for car, run in _runs(rally):
        cards[car] += run.cards_of(gear)
    names, most = _most(rally, cards)
    if not names or not _knows_every_card(rally):
        return None
    words = ngettext("%(names)s: %(num)d card", "%(names)s: %(num)d cards", most, names=names)
    return Highlight(_("Most often in top gear"), words)


def _winning_margin(rally: Rally) -> Highlight | None:
    rows = list(rally.overall.values())
    if len(rows) < 2 or not rows[1].gap or lacks_a_time(rally, rows[0].car):
        return None
    words = _("%(name)s won by %(time)s", name=short_name(rally, rows[0].car), time=clock(rows[1].gap))
    return Highlight(_("Winning margin"), words)
