"""The suggestions that a phone may be shown: join the race, finish a race late, or match the board."""

from collections.abc import Iterable
from typing import cast

from rules.colours import Colour
from rules.heat.game import Championship
from views.table.presenter import Offer
from views.table.viewer import ViewerAtTable
from views.words.language import _
from views.words.names import name_of


def cut_off(me: ViewerAtTable, races: Iterable[int]) -> list[tuple[Colour, int]]:
    """(car, race) for this phone's cars that can still finish a corners-only race which was ended early."""
    game = cast(Championship, me.table.game)
    ended = [(number, game.races[number - 1]) for number in races if 0 < number <= game.parts]
    if not (
        cut_short := [(number, race) for number, race in ended if race.before_early_end and not race.full]
    ):
        return []
    cars = [me.picked] if me.picked and me.may(me.picked) else me.cars
    return [(car, number) for number, race in cut_short for car in cars if race.as_raced_by(car) is not race]


def offers(me: ViewerAtTable) -> list[Offer]:
    return [*_to_enter(me), *_to_finish(me), *_to_match(me)]


def _to_enter(me: ViewerAtTable) -> list[Offer]:
    game = cast(Championship, me.table.game)
    return [
        Offer(
            f"enter-{car}-{game.parts}",
            _("%(name)s is back, and is not in this race.", name=name_of(game, car)),
            _("Join the race"),
            {"kind": "enter", "car": car, "race": game.parts},
            note=_("from the grid"),
        )
        for car in game.drivers
        if game.may_enter(car) and me.may(car)
    ]


def _to_match(me: ViewerAtTable) -> list[Offer]:
    game = cast(Championship, me.table.game)
    if not (me.organiser and game.phase == "racing" and (behind := game.race.turn_order.left_behind)):
        return []
    names = ", ".join(name_of(game, colour) for colour in behind)
    # The offer's id has these rounds in it, so once closed it stays away until one of the cars has
    # driven again.
    rounds = "-".join(f"{colour}{game.race.cars[colour].driven}" for colour in behind)
    question = _("Did %(names)s forget to log a turn?", names=names)
    return [Offer(f"match-{game.parts}-{rounds}", question, _("Match the board"), dialog="match")]


def _to_finish(me: ViewerAtTable) -> list[Offer]:
    game = me.table.game
    return [
        Offer(
            f"cut-off-{car}-{race}",
            _(
                "%(name)s never tapped Finish in race %(race)d, and has no place.",
                name=name_of(game, car),
                race=race,
            ),
            _("Finish"),
            {"kind": "finish", "car": car, "race": race},
        )
        for car, race in cut_off(me, [game.parts - 1, game.parts])[-2:]
    ]
