"""What a phone shows of its last tap, beside the button that takes it back."""

from dataclasses import dataclass, replace
from typing import cast

from rules.colours import Colour
from rules.heat.facts import CornerChecked, Finished, LegendBlocked, LegendsMoved, Turned
from rules.heat.game import Championship
from rules.log import Entry
from views.heat import correction_words, turn_words, verdict_words
from views.heat.dashboard import car_in_view
from views.heat.verdict_words import Verdict
from views.table import recent_entries
from views.table.narrator import Narrator
from views.table.viewer import ViewerAtTable
from views.words.language import _


@dataclass(frozen=True)
class LastEntry:
    number: int
    #: The title of its race, if that is not the latest one.
    race: str
    #: The driver's name, unless the entry is for this phone's only car and the page shows that car.
    name: str
    words: str
    #: This is shown in place of the words, if the entry leaves the driver something to do at the table.
    verdict: Verdict | None
    #: The verdict asks for heat that the app cannot know the engine to hold.
    may_be_too_much: bool
    can_undo: bool
    #: An entry that the app made by itself cannot be fixed.
    can_fix: bool
    #: The entry is a Finish behind another car, which may only have been tapped sooner.
    may_move_up: bool
    #: The turn form's round and gear once the entry is undone.
    form_before: str


def entry_beside_undo(me: ViewerAtTable) -> Entry | None:
    """The entry that the row with the Undo button would take back, if this screen has that row."""
    game = me.table.game
    has_row = game.parts and game.phase != "finished" and car_in_view(me)
    return recent_entries.entry_to_undo(me) if has_row else None


def last_entry(me: ViewerAtTable, narrator: Narrator, colour: Colour | None) -> LastEntry | None:
    """This phone's last tap, or else the car's latest entry, which is not this phone's to take back."""
    game = cast(Championship, me.table.game)
    own, latest = entry_beside_undo(me), colour and game.car(colour).last_entry
    entry = own or (me.table.game_log.current(latest) if latest else None)
    # The Legends' moves have an Undo of their own.
    if entry is None or (isinstance(entry.fact, LegendsMoved | LegendBlocked) and game.race.legends.unplaced):
        return None
    car, part = entry.fact.car, entry.fact.part
    needs_a_name = car and (me.seat.cars != (car,) or colour not in (None, car))
    name = narrator.who_before_what(entry) if needs_a_name else ""
    verdict, is_past = _verdict(entry, game, name), _legends_have_moved(me, entry)
    # The Legends' new moves take the place of a payment. The steps of a spin take longer, and so they stay.
    if is_past and verdict and not verdict.spins:
        verdict = None
    if is_past and not verdict and not game.race.settings.follows_engines:
        return None
    return LastEntry(
        entry.number,
        correction_words.part_title(part) if part and part < game.parts else "",
        name,
        "" if verdict else in_brief(entry, narrator),
        verdict,
        may_be_too_much=bool(verdict and verdict.heat and not game.race.settings.follows_engines),
        can_undo=own is not None,
        can_fix=not entry.cause,
        may_move_up=bool(car and isinstance(entry.fact, Finished) and (game.car(car).rank or 0) > 1),
        form_before=_form_before(entry, colour, game) if colour else "",
    )


def _legends_have_moved(me: ViewerAtTable, entry: Entry) -> bool:
    if not cast(Championship, me.table.game).race.legends.unplaced:
        return False
    return any(isinstance(e.fact, LegendsMoved) for e in me.table.game_log.standing(after=entry.number - 1))


def _as_it_stands(entry: Entry, game: Championship) -> tuple[Turned, int] | None:
    """A turn after every recheck and late turn, with the space that it began on."""
    turn, number = cast(Turned, entry.fact), entry.amends or entry.number
    history = game.races[turn.race - 1].cars[turn.car].engine_history
    found = history.finding(number)
    if found is None:
        return None
    return found.turn, next(item.space for item in reversed(history.entries) if item.entry == number)


def _verdict(entry: Entry, game: Championship, name: str) -> Verdict | None:
    """A spin has one. So has any corner with corners only, where a turn has no preview."""
    logged, race = entry.fact, game.race
    if not (logged.part == game.parts and game.phase == "racing"):
        return None
    if isinstance(logged, CornerChecked):
        return verdict_words.of_a_corner(logged, race.settings)
    if not isinstance(logged, Turned):
        return None
    # After a recheck or a wrong payment, "Pay 4 heat" would not be what is left to do.
    could_not_pay = logged.engines_off and logged.engine_shown and logged.spun_at
    stands = _as_it_stands(entry, game) if could_not_pay or not logged.recheck else None
    if stands is None or (turn := stands[0]).differs or turn.paid != turn.due:
        return None
    if turn.spun_at:
        return verdict_words.after_a_spin(turn, race.settings, name)
    if turn.spot or not turn.bills:
        return None
    verdict = verdict_words.of_a_turn(turn, race.settings)
    return replace(verdict, reason=f"{name} · {verdict.reason}") if name else verdict


def in_brief(entry: Entry, narrator: Narrator) -> str:
    """An entry in few words. A turn is told as it stands after rechecks."""
    game, fact = cast(Championship, narrator.game_log.game), entry.fact
    if isinstance(fact, LegendsMoved):
        return _("The Legends move, round %(round)d", round=fact.round)
    if not isinstance(fact, Turned) or not (stands := _as_it_stands(entry, game)):
        return narrator.what(entry)
    turn, began_on = stands
    spaces = turn.spot.space - began_on if turn.spot else 0
    told = turn_words.brief(turn, game.races[turn.race - 1].settings, spaces)
    return _("changed: %(what)s", what=told) if entry.amends else told


def _form_before(entry: Entry, colour: Colour, game: Championship) -> str:
    latest = game.car(colour).latest_move
    if latest and latest.entry == entry.number:
        return f"round={latest.move.round}&gear={latest.before.gear}"
    return ""
