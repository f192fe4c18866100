"""What is worth telling beside the podium. Every figure is from the turns as they stand after rechecks."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, cast

from rules.colours import Colour
from rules.game_log import GameLog
from rules.heat.facts import BoardMatched, Skipped, Turned
from rules.heat.game import Championship
from rules.heat.race.race import Race
from views.heat import words
from views.table.highlights import few_names, first_few, leaders
from views.table.presenter import Highlight
from views.words.language import _
from views.words.shared import colon, listed


class DrivenTurn(NamedTuple):
    #: The turn as it should have been played.
    turn: Turned
    #: The car spun, or should have.
    has_a_spin: bool
    #: The driver got through, and has paid what it cost.
    is_clean: bool


def highlights(game_log: GameLog) -> list[Highlight]:
    """The highlights of the races that the podium is for: the latest one, or at the end all that count."""
    game = cast(Championship, game_log.game)
    if game.phase not in ("between", "finished"):
        return []
    races = game.counted if game.phase == "finished" else {game.parts: game.race}
    turns = list(_driven_turns(races.values()))
    clean = [driven.turn for driven in turns if driven.is_clean]
    has_every_turn = _has_every_turn(game_log, races)
    return first_few(
        _boldest_corner(game, clean),
        _never_spun(game, list(races.values()), turns, has_every_turn),
        _top_speed(game, clean) if has_every_turn else None,
        _most_heat(game, list(races.values())),
    )


def _driven_turns(races: Iterable[Race]) -> Iterator[DrivenTurn]:
    for car in (car for race in races for car in race.cars.values()):
        for found in car.engine_history.findings.values():
            if found.played and found.verdict:
                turn = found.verdict.turn
                has_a_spin = bool(found.played.spun_at or turn.spun_at)
                yield DrivenTurn(turn, has_a_spin, not (has_a_spin or found.is_open or found.waived))


def _has_every_turn(game_log: GameLog, races: Mapping[int, Race]) -> bool:
    """With corners only, or after a skip or a match with the board, some turns were never logged."""
    gaps = (entry.fact for entry in game_log.standing() if isinstance(entry.fact, BoardMatched | Skipped))
    return all(race.full for race in races.values()) and not any(gap.part in races for gap in gaps)


def _highlight(game: Championship, title: str, cars: list[Colour], figure: str = "") -> Highlight | None:
    if not (names := few_names(game, cars)):
        return None
    return Highlight(title, names + colon() + figure if figure else names)


def _boldest_corner(game: Championship, turns: list[Turned]) -> Highlight | None:
    corners = [(turn.car, turn.total_speed, bill.limit) for turn in turns for bill in turn.bills]
    cars, over = leaders((car, speed - limit) for car, speed, limit in corners)
    figure = _("%(speed)d over the limit", speed=over)
    if len(cars) == 1:
        speed = max(speed for _car, speed, limit in corners if speed - limit == over)
        figure = listed(_("speed %(speed)d", speed=speed), words.limit(speed - over))
    return _highlight(game, _("Boldest corner"), cars, figure)


def _never_spun(
    game: Championship, races: list[Race], turns: list[DrivenTurn], has_every_turn: bool
) -> Highlight | None:
    """The finishers with no spin, if anyone had one. Corrected stress may be from an unlogged spin."""
    spun = {driven.turn.car for driven in turns if driven.has_a_spin}
    drove = {driven.turn.car for driven in turns}
    steady = [
        colour
        for colour in game.standings
        if colour in drove - spun
        and all(
            colour in race.cars and race.cars[colour].rank and not race.cars[colour].stress for race in races
        )
    ]
    title = _("Not one spin") if has_every_turn else _("No spin logged")
    return _highlight(game, title, steady) if spun else None


def _top_speed(game: Championship, turns: list[Turned]) -> Highlight | None:
    cars, speed = leaders((turn.car, turn.total_speed) for turn in turns)
    return _highlight(game, _("Fastest turn without a spin"), cars, _("speed %(speed)d", speed=speed))


def _most_heat(game: Championship, races: list[Race]) -> Highlight | None:
    cars, heat = leaders(
        (colour, sum(race.cars[colour].heat_by_corner.total() for race in races if colour in race.cars))
        for colour in game.drivers
    )
    return _highlight(game, _("Most heat paid at corners"), cars, _("%(heat)d heat", heat=heat))
