"""A Heat table's tracks, weather, spaces and debts in words."""

from rules.heat.board.track import Track
from rules.heat.fact_parts import Spot
from rules.heat.race.car import Car
from rules.heat.settings import DRAW, HeatSettings
from views.words.language import N_, _, ngettext
from views.words.shared import listed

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
#: What each weather does in a weather sector.
SKY_SECTORS = {
    "sun": N_("a slipstream is 2 spaces longer"),
    "cloud": N_("there is no cooling"),
    "rain": N_("you may cool 1 more heat"),
    "storm": N_("a slipstream is 2 spaces longer"),
    "fog": N_("there is no slipstream"),
    "snow": N_("you may cool 1 more heat"),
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
    "flood": N_("flooded: shifting down costs 1 more heat"),
    "short_slipstream": N_("event: slipstream −1"),
    "fast_sponsors": N_("event: speed 15 or more"),
    "first_lap_sponsors": N_("event: among the first three on lap 1"),
    "corner_sponsors": N_("event: among the first two through corner 2"),
    "passing_sponsors": N_("event: three cars passed"),
    "wear": N_("lap done: take 1 heat from your engine out of the game"),
    "wear_from_hand": N_(
        "lap done: take 1 heat out of the game, from your hand if you can, or else your discard pile or deck"
    ),
}
WHY = {
    "start": N_("set-up"),
    "shift": N_("shifting two gears"),
    "flood": N_("shifting down in water"),
    "cooldown": N_("cooling"),
    "garage": N_("garage card"),
    "boost": N_("boost"),
    "corner": N_("corner"),
    "settled": N_("put right"),
    "corrected": N_("corrected"),
    "worn": N_("lap done"),
    "gravel": N_("gravel"),
}


def sentence(phrase: str) -> str:
    return f"{phrase[0].upper()}{phrase[1:]}." if phrase else ""


def joined(*sentences: object) -> str:
    """The sentences that are not empty, one after the other."""
    return " ".join(str(each) for each in sentences if each)


def track_name(track: Track) -> str:
    return _(TRACKS[track.id]) if track.id in TRACKS else track.name or _("Own track")


def track_letters(track: Track) -> str:
    """A track's three letters, for the head of a column."""
    return LETTERS.get(track.id) or track_name(track)[:3].upper()


def season_name(season: str | None) -> str:
    return _("A drawn season") if season == DRAW else _("Season %(year)s", year=season)


def laps(settings: HeatSettings) -> str:
    return ngettext("%(num)d lap", "%(num)d laps", settings.race_laps)


def limit(figure: int) -> str:
    """Garage cards can take a limit below 0."""
    return _("limit %(limit)d", limit=figure).replace("-", "−")


def moves(spaces: int) -> str:
    return ngettext("moves %(num)d space", "moves %(num)d spaces", spaces)


def in_lane(where: str, spot: Spot) -> str:
    return _("%(where)s, on the outside", where=where) if spot.lane else where


def to_space(settings: HeatSettings, spot: Spot, names_corner: bool = False) -> str:
    """Where a move ends, by the number that is printed there: "to the space marked 12, on the outside"."""
    printed = settings.track.printed(spot.space)
    number, corner = printed.number, printed.corner
    if spot.space > settings.finish:
        where = _("over the finish line, to the space marked %(number)d", number=number)
    elif to_go := _to_the_flag(settings, spot.space):
        where = listed(_("to the space marked %(number)d", number=number), to_go)
    elif names_corner:
        where = _("to the space marked %(number)d before corner %(corner)d", number=number, corner=corner)
    else:
        where = _("to the space marked %(number)d", number=number)
    return in_lane(where, spot)


def place(settings: HeatSettings, spot: Spot) -> str:
    """Where a car stands: "space 12, before corner 2". Past the flag the distance decides the order."""
    printed = settings.track.printed(spot.space)
    if spot.space > settings.finish:
        where = past_the_flag(settings, spot.space)
    elif to_go := _to_the_flag(settings, spot.space):
        where = listed(_("space %(number)d", number=printed.number), to_go)
    else:
        where = _("space %(number)d, before corner %(corner)d", number=printed.number, corner=printed.corner)
    return in_lane(where, spot)


def _to_the_flag(settings: HeatSettings, space: int) -> str:
    """How far off the flag is. It is empty until the race's last corner is behind."""
    if not settings.is_on_last_straight(space):
        return ""
    return _("%(spaces)d from the flag", spaces=settings.finish + 1 - space)


def place_and_lap(settings: HeatSettings, spot: Spot) -> str:
    lap = spot.space <= settings.finish and _("lap %(lap)d", lap=settings.track.lap_driven(spot.space))
    return listed(place(settings, spot), lap)


def past_the_flag(settings: HeatSettings, space: int) -> str:
    return ngettext("%(num)d space past the flag", "%(num)d spaces past the flag", space - settings.finish)


def conditions_at(settings: HeatSettings, spot: Spot) -> str:
    """What applies to a car that stands here, and the token on the corner ahead."""
    track, cause = settings.track, settings.sector(spot.space).cause
    has_a_corner_ahead = spot.space <= settings.finish and not settings.is_on_last_straight(spot.space)
    token = settings.corner_token(track.printed(spot.space).corner) if has_a_corner_ahead else None
    parts = (
        cause and _(EFFECTS[cause]),
        track.is_flooded(spot.space) and _(EFFECTS["flood"]),
        track.in_tunnel(spot.space) and _("tunnel: no discarding"),
        token and _("next corner: %(token)s", token=_(TOKENS[token])),
    )
    return " · ".join(str(part) for part in parts if part)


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
