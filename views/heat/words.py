"""A Heat table's tracks, spaces and turns in words, with the sums behind each payment."""

from dataclasses import replace

from rules.heat.board.track import Track
from rules.heat.fact_parts import Bill, HeatMove, Spot
from rules.heat.facts import Turned
from rules.heat.race.car import Car
from rules.heat.race.debts import Finding
from rules.heat.settings import DRAW, HeatSettings
from views.words.language import N_, _, ngettext
from views.words.shared import listed, signed

TRACKS = {
    "usa": N_("USA"),
    "italy": N_("Italy"),
    "france": N_("France"),
    "great_britain": N_("Great Britain"),
    "japan": N_("Japan"),
    "mexico": N_("Mexico"),
    "spain": N_("Spain"),
    "netherlands": N_("Netherlands"),
    "germany": N_("Germany"),
    "south_africa": N_("South Africa"),
}
LETTERS = dict(
    zip(TRACKS, ("USA", "ITA", "FRA", "GBR", "JPN", "MEX", "ESP", "NED", "GER", "RSA"), strict=True)
)
TOKENS = {
    "limit_up": N_("limit +1"),
    "limit_down": N_("limit −1"),
    "overheat": N_("overheat"),
    "slipstream": N_("slipstream +1"),
    "free_boost": N_("free boost"),
    "weather": N_("weather"),
}
SKIES = {
    "sun": N_("Sun"),
    "cloud": N_("Cloud"),
    "rain": N_("Rain"),
    "storm": N_("Storm"),
    "fog": N_("Fog"),
    "snow": N_("Snow"),
}
SKY_SET_UP = {
    "sun": N_("Move 3 heat from each engine to its discard pile."),
    "cloud": N_("Each deck has 1 stress fewer."),
    "rain": N_("Shuffle 3 heat from each engine into its deck."),
    "storm": N_("Each deck has 1 stress more."),
    "fog": N_("Each engine has 1 heat more."),
    "snow": N_("Each engine has 1 heat fewer."),
}
EFFECTS = {
    "sun": N_("sun: slipstream +2"),
    "cloud": N_("cloud: no cooling"),
    "rain": N_("rain: cooling +1"),
    "storm": N_("storm: slipstream +2"),
    "fog": N_("fog: no slipstream"),
    "snow": N_("snow: cooling +1"),
    "slipstream": N_("road token: slipstream +1"),
    "free_boost": N_("road token: free boost"),
    "flood": N_("flooded: a downshift costs 1 more"),
    "short_slipstream": N_("event: slipstream −1"),
    "fast_sponsors": N_("event: speed 15 or more"),
    "first_lap_sponsors": N_("event: among the first three on lap 1"),
    "corner_sponsors": N_("event: among the first two through corner 2"),
    "passing_sponsors": N_("event: three cars passed"),
    "wear": N_("lap done: a heat from the engine leaves the game"),
    "wear_from_hand": N_("lap done: a heat from your hand, else discards or deck, leaves the game"),
}
WHY = {
    "start": N_("set-up"),
    "shift": N_("double shift"),
    "flood": N_("downshift in water"),
    "cooldown": N_("cooling"),
    "garage": N_("garage card"),
    "boost": N_("boost"),
    "corner": N_("corner"),
    "settled": N_("difference settled"),
    "corrected": N_("corrected"),
    "worn": N_("lap done"),
    "gravel": N_("gravel"),
}


def track_name(track: Track) -> str:
    return _(TRACKS[track.id]) if track.id in TRACKS else track.name or _("Own track")


def track_letters(track: Track) -> str:
    """A track's three letters, for the head of a column."""
    return LETTERS.get(track.id) or track_name(track)[:3].upper()


def season_name(season: str | None) -> str:
    return _("A drawn season") if season == DRAW else _("Season %(year)s", year=season)


def number_at(settings: HeatSettings, space: int) -> str:
    """A space as players find it: "15, before corner 3"."""
    printed = settings.track.printed(space)
    if space > settings.finish:
        return _("%(number)d, over the finish line", number=printed.number)
    return _("%(number)d, before corner %(corner)d", number=printed.number, corner=printed.corner)


def spot_name(settings: HeatSettings, spot: Spot, short: bool = False) -> str:
    if short:
        printed = settings.track.printed(spot.space)
        where = _("%(number)d before C%(corner)d", number=printed.number, corner=printed.corner)
        where = (
            _("%(number)d past the flag", number=printed.number) if spot.space > settings.finish else where
        )
        return _("%(where)s, out", where=where) if spot.lane else where
    where = number_at(settings, spot.space)
    return _("%(where)s (outside)", where=where) if spot.lane else where


def space_and_lap(settings: HeatSettings, space: int, lane: int | None) -> str:
    """A space and its lap, in as few words as possible."""
    printed = settings.track.printed(space)
    where = _(
        "%(number)d to C%(corner)d, lap %(lap)d",
        number=printed.number,
        corner=printed.corner,
        lap=settings.track.lap_driven(space),
    )
    where = legend_space(settings, Spot(space), short=True) if space > settings.finish else where
    return _("%(where)s, out", where=where) if lane else where


def legend_space(settings: HeatSettings, spot: Spot, short: bool = False) -> str:
    """A Legend's space with corners only. Its lane is left out, as a driver's car may have the race line."""
    if spot.space > settings.finish:
        return (
            _("flag + %(spaces)d", spaces=spot.space - settings.finish)
            if short
            else past_the_flag(settings, spot.space)
        )
    return spot_name(settings, Spot(spot.space), short)


def past_the_flag(settings: HeatSettings, space: int) -> str:
    return ngettext("%(num)d space past the flag", "%(num)d spaces past the flag", space - settings.finish)


def conditions_at(settings: HeatSettings, spot: Spot) -> str:
    """What applies to a car that stands here, and the token on the corner ahead."""
    track, cause = settings.track, settings.sector(spot.space).cause
    token = settings.corner_token(track.printed(spot.space).corner)
    parts = (
        cause and _(EFFECTS[cause]),
        track.is_flooded(spot.space) and _(EFFECTS["flood"]),
        track.in_tunnel(spot.space) and _("tunnel: no discarding"),
        token and _("next corner: %(token)s", token=_(TOKENS[token])),
    )
    return " · ".join(str(part) for part in parts if part)


def speed_sum(turn: Turned) -> str:
    extras = (
        turn.extra_speed and _("garage %(speed)d", speed=turn.extra_speed),
        turn.boost and _("boost %(speed)d", speed=turn.boost),
        turn.adrenaline and _("adrenaline 1"),
    )
    added = [extra for extra in extras if isinstance(extra, str)]
    if not added:
        return _("speed %(speed)d", speed=turn.speed)
    return " + ".join([_("cards %(speed)d", speed=turn.speed), *added]) + f" = {turn.total_speed}"


def limit(bill: Bill, adjust: int) -> str:
    token = bill.token if bill.owed or bill.token != "overheat" else None
    causes = listed(
        token and _("%(token)s token", token=_(TOKENS[token])),
        adjust and _("cards %(change)s", change=signed(adjust)),
    )
    return _("limit %(limit)d", limit=bill.limit) + (f" ({causes})" if causes else "")


def cost(bill: Bill, as_billed: bool) -> str:
    if bill.spins:
        return _("owes %(owed)d, has %(paid)d", owed=bill.owed, paid=bill.paid)
    if not bill.owed:
        return _("free")
    return _("pays %(heat)d", heat=bill.owed) if as_billed else _("costs %(heat)d", heat=bill.owed)


def working(bills: tuple[Bill, ...], speed: str, adjust: int, as_billed: bool = True) -> list[str]:
    """One line a corner: "Corner 2: cards 6 + boost 2 = 8, limit 5: pays 3"."""
    return [
        _(
            "Corner %(corner)d: %(working)s: %(cost)s",
            corner=bill.corner,
            working=listed(speed if at == 0 else "", limit(bill, adjust)),
            cost=cost(bill, as_billed),
        )
        for at, bill in enumerate(bills)
    ]


def owing(amount: int) -> str:
    return (
        _("owes %(heat)d heat", heat=amount) if amount > 0 else _("paid %(heat)d heat too much", heat=-amount)
    )


def owing_stress(amount: int) -> str:
    if amount > 0:
        return _("owes %(stress)d stress", stress=amount)
    return _("took %(stress)d stress too much", stress=-amount)


def debt(car: Car) -> str:
    history = car.engine_history
    return listed(
        car.owes and owing(car.owes),
        history.stress_owed and owing_stress(history.stress_owed),
        *(
            _("should have spun at corner %(corner)d", corner=spin.missed_spin)
            for spin in history.spins_to_play
        ),
    )


def _sponsors(turn: Turned) -> str:
    return ngettext("take %(num)d sponsor card", "take %(num)d sponsor cards", turn.sponsors)


def _outcome(turn: Turned) -> str:
    is_out = "spin_out" in turn.effects
    spins = _("spins, and is out") if is_out else _("spins, %(stress)d stress", stress=turn.stress)
    return listed(
        turn.spun_at and turn.should_spin and spins,
        turn.should_spin and not turn.spun_at and _("should have spun"),
        turn.spun_at and not turn.should_spin and _("spun, and should not have"),
        turn.paid != turn.due and _("handed over %(heat)d", heat=turn.paid),
        turn.owes > 0 and _("%(heat)d short", heat=turn.owes),
        turn.owes < 0 and _("%(heat)d too much", heat=-turn.owes),
        turn.sponsors and _sponsors(turn),
    )


def payment(turn: Turned) -> str:
    corners = working(turn.bills, speed_sum(turn), turn.adjust, as_billed=turn.paid == turn.due)
    return " · ".join(filter(None, [*corners, _outcome(turn)]))


def payment_now(found: Finding) -> str:
    """A turn's payment after every recheck and settlement so far."""
    assert found.verdict
    as_played, right = found.turn, found.verdict.turn
    if found.is_open:
        the_rest = found.heat != found.heat_owed and (
            _("the rest is waived") if found.waived else _("the rest is settled")
        )
        return listed(payment(as_played), the_rest)
    if found.waived:
        return listed(payment(as_played), _("waived"))
    is_settled = found.heat or found.stress
    return listed(payment(replace(right, paid=right.due, owes=0)), is_settled and _("settled"))


def heat_moves(turn: Turned) -> str:
    moves = (*turn.heat, *[HeatMove("worn", -turn.worn)] * bool(turn.worn))
    return listed(*(f"{_(WHY[move.why])} {signed(move.change)}" for move in moves))


def engine_sum(turn: Turned) -> str:
    engine = _("Engine %(before)d → %(after)d.", before=turn.engine, after=turn.engine_after)
    return f"{engine[:-1]} ({heat_moves(turn)})." if turn.heat or turn.worn else engine


def notes(turn: Turned, settings: HeatSettings) -> str:
    """What else the driver should know before confirming."""
    return listed(
        *(_(EFFECTS[effect]) for effect in turn.effects if effect in EFFECTS),
        turn.sponsors and _sponsors(turn),
        turn.owes and owing(turn.owes),
        turn.spot and settings.track.in_tunnel(turn.spot.space) and _("tunnel: no discarding"),
    )


def after_a_spin(turn: Turned, settings: HeatSettings) -> str:
    if settings.special == "spin_out":
        return _("Spin: in this race that puts the car out.")
    if turn.spot:
        return _("Spin: go back to %(place)s.", place=spot_name(settings, turn.spot))
    return _("Spin: go back to the first free space before corner %(corner)d.", corner=turn.spun_at)


def whole_turn(turn: Turned, settings: HeatSettings) -> str:
    if turn.cluttered:
        return listed(_("cluttered hand"), heat_moves(turn))
    move = listed(
        turn.spot and _("gear %(gear)s", gear=turn.gear),
        turn.spot and not turn.bills and speed_sum(turn),
        turn.slipstream and _("slipstream"),
        turn.engine_shown and _("engine showed %(engine)d", engine=turn.engine),
        heat_moves(turn),
        turn.spot and _("to %(place)s", place=spot_name(settings, turn.spot)),
    )
    return " · ".join(filter(None, [payment(turn), move]))


def brief(turn: Turned, settings: HeatSettings) -> str:
    if not turn.bills:
        return whole_turn(turn, settings)
    if not turn.spot:
        # With corners only a turn has no preview, so this is where the driver reads the sums.
        return f"{payment(turn)}. {engine_sum(turn)}"
    return listed(
        _("gear %(gear)s", gear=turn.gear),
        _("speed %(speed)d", speed=turn.total_speed),
        "+".join(_("C%(corner)d", corner=bill.corner) for bill in turn.bills),
        turn.paid and _("pays %(heat)d", heat=turn.paid),
        turn.spun_at and _("spin"),
        turn.sponsors and _sponsors(turn),
        _("to %(place)s", place=spot_name(settings, turn.spot)),
    )
