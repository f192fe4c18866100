"""A turn in words, with the sums behind its payment. The driver's name goes before each description."""

from collections.abc import Sequence
from dataclasses import replace

from rules.heat.fact_parts import Bill, HeatMove
from rules.heat.facts import CornerChecked, Turned
from rules.heat.race.debts import Finding
from rules.heat.settings import HeatSettings
from views.heat import words
from views.words.language import N_, _, ngettext
from views.words.shared import and_joined, colon, listed, signed

COSTS = {
    "shift": N_("%(heat)d for shifting two gears"),
    "flood": N_("%(heat)d for shifting down in water"),
    "garage": N_("%(heat)d for garage cards"),
    "boost": N_("%(heat)d for the boost"),
    "gravel": N_("%(heat)d for the gravel"),
}


def speed_sum(turn: Turned) -> str:
    """For example "speed 4", or "speed 8 (cards 6 + boost 2)"."""
    speed = _("speed %(speed)d", speed=turn.total_speed)
    extras = (
        turn.extra_speed and _("garage %(speed)d", speed=turn.extra_speed),
        turn.boost and _("boost %(speed)d", speed=turn.boost),
        turn.adrenaline and _("adrenaline 1"),
    )
    added = [extra for extra in extras if isinstance(extra, str)]
    parts = " + ".join([_("cards %(speed)d", speed=turn.speed), *added])
    return f"{speed} ({parts})" if added else speed


def _limit(bill: Bill, adjust: int, names_corner: bool, tells_cost: bool) -> str:
    limit = words.limit(bill.limit)
    if names_corner:
        limit = _("%(limit)s at corner %(corner)d", limit=limit, corner=bill.corner)
    token = bill.token if bill.owed or bill.token != "overheat" else None
    details = listed(
        token and _("%(token)s token", token=_(words.TOKENS[token])),
        adjust and _("cards %(change)s", change=signed(adjust)),
        tells_cost and (_("%(heat)d heat", heat=bill.owed) if bill.owed else _("free")),
    )
    return f"{limit} ({details})" if details else limit


def working(bills: Sequence[Bill], speed: str, adjust: int, names_corner: bool = False) -> str:
    """The sentence "Speed 7, limit 3." Several corners are each named, with what they cost."""
    several = len(bills) > 1
    limits = [_limit(bill, adjust, names_corner or several, several) for bill in bills]
    return words.sentence(listed(speed, and_joined(limits) if several else listed(*limits)))


def _differences(turn: Turned) -> str:
    """What the corners cost, where that is not simply what was paid."""
    cost = sum(bill.owed for bill in turn.bills)
    if turn.should_spin:
        costs = _("That costs %(cost)d heat, and the engine had %(heat)d.", cost=cost, heat=turn.due)
    else:
        costs = _("That costs %(cost)d heat.", cost=cost) if turn.paid != turn.due else ""
    return words.joined(
        costs,
        turn.should_spin and not turn.spun_at and _("It should have been a spin."),
        turn.spun_at and not turn.should_spin and _("The spin was a mistake."),
        turn.owes > 0 and _("That is %(heat)d heat too little.", heat=turn.owes),
        turn.owes < 0 and _("That is %(heat)d heat too much.", heat=-turn.owes),
    )


def _other_costs(turn: Turned) -> list[str]:
    return [_(COSTS[m.why], heat=-m.change) for m in turn.heat if m.why in COSTS and m.change < 0]


def shares(turn: Turned) -> str:
    """For example "4 for the corner, 1 for the boost." It is empty if only corners cost heat."""
    if not (others := _other_costs(turn)):
        return ""
    worn = turn.worn and _("%(heat)d for finishing the lap", heat=turn.worn)
    corners = (
        _("%(heat)d for the corners", heat=turn.due)
        if turn.bills[1:]
        else _("%(heat)d for the corner", heat=turn.due)
    )
    return words.sentence(listed(turn.due and corners, *others, worn))


def _pays(turn: Turned) -> str:
    pays = _("pays %(heat)d heat", heat=turn.paid) if turn.paid else _("pays nothing")
    if not (turn.spun_at and turn.should_spin):
        return pays
    if "spin_out" in turn.effects:
        return _("spins, and is out of the race")
    spins = ngettext(
        "spins and takes %(num)d stress card", "spins and takes %(num)d stress cards", turn.stress
    )
    return listed(turn.paid != turn.due and pays, spins)


def _sponsors(turn: Turned) -> str:
    return ngettext("That earns %(num)d sponsor card.", "That earns %(num)d sponsor cards.", turn.sponsors)


def payment(turn: Turned, names_corner: bool = True) -> str:
    """For example "pays 1 heat. Speed 4, limit 3." It is empty for a turn with no corner."""
    if not (turn.bills or turn.paid or turn.differs):
        return _sponsors(turn) if turn.sponsors else ""
    pays = f"{_pays(turn)}."
    # Told by itself, the corner's heat would differ from the sum that the driver was asked to pay.
    if (
        not (names_corner or turn.differs or turn.spun_at)
        and turn.paid == turn.due
        and (parts := shares(turn))
    ):
        pays = _("pays %(heat)d heat", heat=turn.heat_spent) + colon() + parts
    return words.joined(
        pays,
        working(turn.bills, speed_sum(turn), turn.adjust, names_corner),
        _differences(turn),
        turn.sponsors and _sponsors(turn),
    )


def checked_corner(check: CornerChecked, names_corner: bool = True) -> str:
    """For example "A driver pays 1 heat. Speed 4, limit 3." No name goes before this one."""
    if check.spins:
        what = _("A driver spins.")
    elif check.paid:
        what = _("A driver pays %(heat)d heat.", heat=check.paid)
    else:
        what = _("A driver pays nothing.")
    speed = _("speed %(speed)d", speed=check.speed)
    return words.joined(what, working(check.bills, speed, check.adjust, names_corner))


def payment_now(found: Finding, names_corner: bool = True) -> str:
    """A turn's payment after every recheck and settlement so far."""
    assert found.verdict
    turn, right, since = found.turn, found.verdict.turn, ""
    if found.is_open:
        if found.heat != found.heat_owed:
            since = _("The host let the rest go.") if found.waived else _("The rest has been put right.")
    elif found.waived:
        since = _("The host let it go.")
    else:
        turn = replace(right, paid=right.due, owes=0)
        since = _("It has been put right.") if found.heat or found.stress else ""
    return words.joined(payment(turn, names_corner), since)


def heat_moves(turn: Turned) -> str:
    """The heat that moved for anything but a corner, such as "cooling +2, boost −1"."""
    moves = (*turn.heat, *[HeatMove("worn", -turn.worn)] * bool(turn.worn))
    return listed(*(f"{_(words.WHY[move.why])} {signed(move.change)}" for move in moves))


def engine_sum(turn: Turned, after_shares: bool = False) -> str:
    """After `shares`, the heat that moved is listed only if some of it was no cost."""
    if not turn.knows_engine:
        return words.sentence(heat_moves(turn))
    engine = _("Engine %(before)d → %(after)d.", before=turn.engine, after=turn.engine_after)
    told = len(_other_costs(turn)) if after_shares else 0
    return f"{engine[:-1]} ({heat_moves(turn)})." if turn.heat[told:] or turn.worn else engine


def whole_turn(turn: Turned, settings: HeatSettings) -> str:
    """All of a turn, for the log."""
    if turn.cluttered:
        return listed(_("cluttered hand"), heat_moves(turn))
    paid = payment(turn)
    move = listed(
        turn.spot and _("gear %(gear)s", gear=turn.gear),
        turn.spot and not (turn.bills or turn.paid or turn.differs) and speed_sum(turn),
        turn.slipstream and _("slipstream"),
        turn.engine_shown and _("engine showed %(engine)d", engine=turn.engine),
        heat_moves(turn),
        turn.spot and words.to_space(settings, turn.spot, names_corner=True),
    )
    return words.joined(paid, words.sentence(move)) if paid else move


def brief(turn: Turned, settings: HeatSettings, spaces: int) -> str:
    """A turn in which the car moved that many spaces, short enough to stand beside Undo."""
    if turn.cluttered:
        return whole_turn(turn, settings)
    if not turn.spot:
        return words.joined(payment(turn), engine_sum(turn)) if turn.bills else whole_turn(turn, settings)
    move = listed(
        _("gear %(gear)s", gear=turn.gear),
        _("speed %(speed)d", speed=turn.total_speed),
        heat_moves(turn),
        turn.bills and _pays(turn),
        not turn.spun_at and words.moves(spaces),
        words.to_space(settings, turn.spot),
    )
    return words.joined(f"{move}.", turn.sponsors and _sponsors(turn))
