"""The latest payments at corners, which every phone and the big screen show."""

from typing import NamedTuple, cast

from rules.colours import Colour
from rules.game_log import GameLog
from rules.heat.fact_parts import Bill
from rules.heat.facts import CornerChecked, Turned
from rules.heat.game import Championship
from rules.log import Entry
from views.heat import turn_words


class Payment(NamedTuple):
    entry: int
    #: A corner that was checked on a shared phone has no car.
    car: Colour | None
    #: What follows the driver's name, such as "pays 1 heat. Speed 4, limit 3."
    words: str
    bills: tuple[Bill, ...]
    breaks_a_rule: bool


def _in_words(game: Championship, entry: Entry) -> str:
    """A turn's payment as it stands now."""
    if isinstance(entry.fact, CornerChecked):
        return turn_words.checked_corner(entry.fact, names_corner=False)
    turn = cast(Turned, entry.fact)
    found = game.races[turn.race - 1].cars[turn.car].engine_history.finding(entry.number)
    if found:
        return turn_words.payment_now(found, names_corner=False)
    return turn_words.payment(turn, names_corner=False)


def latest_payment(game_log: GameLog) -> Payment | None:
    game = cast(Championship, game_log.game)
    if not game.race.payments:
        return None
    entry = game_log.current(game.race.payments[0])
    turn = cast(Turned | CornerChecked, entry.fact)
    return Payment(entry.number, turn.car, _in_words(game, entry), turn.bills, bool(entry.marks))


def headlines(game_log: GameLog) -> list[tuple[Entry, str]]:
    """During a race a big screen lists the payments, as the map shows the rest."""
    game = cast(Championship, game_log.game)
    payments = game.race.payments if game.phase == "racing" else ()
    return [(entry, _in_words(game, entry)) for entry in map(game_log.current, payments)]
