"""The verdict: what a driver has to do at the table, in the words that the phone shows largest."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.heat.fact_parts import Bill
from rules.heat.facts import CornerChecked, Turned
from rules.heat.previews.corner_check import Check
from rules.heat.settings import HeatSettings
from views.heat import turn_words, words
from views.words.language import _, ngettext
from views.words.shared import listed

LONGEST_LARGE_REASON = 50


@dataclass(frozen=True)
class Verdict:
    headline: str
    #: The speed and the limits.
    reason: str
    #: The engine before and after, if it changes.
    engine: str = ""
    #: The heat cards to pay.
    heat: int = 0
    #: Where the car goes. It continues the headline if that is the move, and is else a sentence of its own.
    destination: str = ""
    move: str = ""
    #: What else applies, such as the weather or a sponsor card.
    notes: str = ""
    spins: bool = False
    #: What to do after a spin, in order.
    steps: tuple[str, ...] = ()

    @property
    def is_wordy(self) -> bool:
        """The reason is too long to be shown large, as with several corners."""
        return len(self.reason) > LONGEST_LARGE_REASON


def _pay(heat: int) -> str:
    return _("Pay {heat} heat").format(heat=heat) if heat else _("Nothing to pay")


def _why_it_spins(bills: Sequence[Bill], speed: str, adjust: int) -> str:
    cost, held = sum(bill.owed for bill in bills), sum(bill.paid for bill in bills)
    if held:
        short = _("That costs %(cost)d heat, and you have only %(heat)d.", cost=cost, heat=held)
    else:
        short = _("That costs %(cost)d heat, and your engine is empty.", cost=cost)
    return f"{turn_words.working(bills, speed, adjust)} {short}"


def why_it_spins(turn: Turned) -> str:
    return _why_it_spins(turn.bills, turn_words.speed_sum(turn), turn.adjust)


def _go_back(bills: Sequence[Bill]) -> str:
    if len(bills) == 1:
        return _("Go back to the first free space before the corner")
    return _("Go back to the first free space before corner %(corner)d", corner=bills[-1].corner)


def _leave_the_race() -> str:
    return _("Take your car off the track. It is out of this race")


def _where_a_spin_ends(turn: Turned, settings: HeatSettings) -> str:
    if "spin_out" in turn.effects:
        return _leave_the_race()
    if turn.spot:
        return _("Go back %(where)s", where=words.to_space(settings, turn.spot, names_corner=True))
    return _go_back(turn.bills)


def _spin_steps(heat: int, go_back: str, stress: int, in_first_gear: bool = False) -> tuple[str, ...]:
    return (
        *[_("Pay your %(heat)d heat", heat=heat)] * bool(heat),
        go_back,
        ngettext("Take %(num)d stress card", "Take %(num)d stress cards", stress),
        _("Stay in 1st gear") if in_first_gear else _("Shift down to 1st gear"),
    )


def _take_sponsors(cards: int) -> str:
    return ngettext("take %(num)d sponsor card", "take %(num)d sponsor cards", cards) if cards else ""


def _notes(turn: Turned, settings: HeatSettings) -> str:
    notes = (
        *(_(words.EFFECTS[effect]) for effect in turn.effects if effect in words.EFFECTS),
        _take_sponsors(turn.sponsors),
        turn.owes and _("the car %(owes)s", owes=words.owing(turn.owes)),
        turn.spot and settings.track.in_tunnel(turn.spot.space) and _("tunnel: no discarding"),
    )
    return words.joined(*(words.sentence(note) for note in notes if isinstance(note, str)))


def after_a_spin(turn: Turned, settings: HeatSettings, name: str = "") -> Verdict:
    """The steps of a spin that has been logged. `name` is for a phone that logged it for someone else."""
    ends = _where_a_spin_ends(turn, settings)
    is_out = "spin_out" in turn.effects
    return Verdict(
        _("%(name)s spun!", name=name) if name else _("You spun!"),
        why_it_spins(turn),
        turn_words.engine_sum(turn) if turn.heat else "",
        notes=_notes(turn, settings),
        spins=True,
        steps=(ends,) if is_out else _spin_steps(turn.heat_spent, ends, turn.stress, turn.gear == 1),
    )


def of_a_turn(turn: Turned, settings: HeatSettings, spaces: int = 0) -> Verdict:
    """The verdict on a turn. In a full race it moves the car that many `spaces`."""
    notes, heat = _notes(turn, settings), turn.heat_spent
    if turn.should_spin:
        ends = words.sentence(_where_a_spin_ends(turn, settings))
        engine = turn_words.engine_sum(turn)
        return Verdict(
            _("You spin!"), why_it_spins(turn), engine, notes=words.joined(ends, notes), spins=True
        )
    reason = turn_words.working(turn.bills, turn_words.speed_sum(turn), turn.adjust)
    reason = words.joined(turn_words.shares(turn), reason)
    engine = turn_words.engine_sum(turn, after_shares=True) if heat or turn.heat else ""
    if not turn.spot:
        return Verdict(_pay(heat), reason, engine, heat, notes=notes)
    move = (
        ngettext("Move %(num)d space", "Move %(num)d spaces", spaces) if spaces else _("Stay where you are")
    )
    destination = words.to_space(settings, turn.spot) if spaces else ""
    if heat:
        return Verdict(_pay(heat), reason, engine, heat, move=listed(move, destination), notes=notes)
    return Verdict(move, reason, engine, destination=destination, notes=notes)


def of_a_corner(check: CornerChecked, settings: HeatSettings) -> Verdict:
    """The verdict on a corner that a shared phone checked for whoever held it."""
    bills, speed = check.bills, _("speed %(speed)d", speed=check.speed)
    if not check.spins:
        reason, notes = turn_words.working(bills, speed, check.adjust), _take_sponsors(check.sponsors)
        return Verdict(_pay(check.paid), reason, heat=check.paid, notes=words.sentence(notes))
    steps = _spin_steps(check.paid, _go_back(bills), check.stress, check.gear == 1)
    if settings.special == "spin_out":
        steps = (_leave_the_race(),)
    return Verdict(_("You spun!"), _why_it_spins(bills, speed, check.adjust), spins=True, steps=steps)


def of_a_check(check: Check) -> Verdict:
    """The verdict of the corner check that needs no table."""
    speed = _("speed %(speed)d", speed=check.speed)
    if check.spins:
        steps = _spin_steps(check.paid, _go_back(check.bills), check.stress_taken)
        return Verdict(
            _("You spin!"), _why_it_spins(check.bills, speed, check.adjust), spins=True, steps=steps
        )
    engine = _("Engine %(before)d → %(after)d.", before=check.engine, after=check.engine - check.paid)
    reason = turn_words.working(check.bills, speed, check.adjust)
    return Verdict(_pay(check.paid), reason, engine if check.paid else "", check.paid)
