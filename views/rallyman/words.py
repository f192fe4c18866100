"""A rally's facts in words."""

from collections import Counter
from typing import assert_never

from rules.clock import clock
from rules.colours import Colour
from rules.game_log import GameLog
from rules.log import Entry, Fact
from rules.rallyman import facts
from rules.rallyman.decide.turn_corners import renumbered
from rules.rallyman.driving.dice import Hand
from rules.rallyman.game import Rally
from rules.rallyman.run import Run
from rules.rallyman.settings import RallySettings
from views.rallyman import corner_words
from views.rallyman.terms import SURFACES, TYRES, WEATHERS, terms
from views.words.language import N_, _, ngettext
from views.words.shared import from_to, listed

#: What the back of a crash card can lead to, by the damage done.
TERRAIN = (N_("Spin, grass or gravel"), N_("Forest or water"), N_("Mountain, rock or building"))
#: The cards that have no gear, on the small pile.
PILE_MARKS = {"crash": "!", "spare": "o", "sisu": "S", "gear_00": "00", "pit": "P"}
FIGURES = {
    "gear": N_("gear %(change)s"),
    "damage": N_("damage %(change)s"),
    "flats": N_("flats %(change)s"),
    "lost_coast": N_("coast dice lost %(change)s"),
    "lost_brake": N_("brake dice lost %(change)s"),
    "corners": N_("Corners noted in stage %(stage)d: %(change)s."),
    "dirt": N_("Dirt markers in stage %(stage)d: %(change)s."),
}


def stage_title(stage: int) -> str:
    return _("Stage %(stage)d", stage=stage)


def road_of(rally: Rally, stage: int) -> str:
    """The surface, or the weather where that picks the dice."""
    if not rally.settings.has("weather"):
        return _(SURFACES[rally.settings.stages[stage - 1].surface])
    return _(WEATHERS[rally.weather(stage) if stage <= rally.parts else rally.settings.weather])


def heading(rally: Rally) -> str:
    """The weather can change, so it stays in sight beside a route."""
    route, road = rally.plan.route, road_of(rally, rally.stage)
    return f"{road} · {route}" if route and rally.settings.has("weather") else route or road


def figure(name: str, before: int | None, after: int | None, stage: int, _rally: Rally) -> str:
    if name == "time":
        return from_to(before, after, clock)
    if name == "wet":
        return _("The track is now wet.") if after else _("The track is now dry.")
    return _(FIGURES[name], stage=stage, change=from_to(before, after)) if name in FIGURES else ""


def turn_numbers(game_log: GameLog) -> dict[int, int]:
    """Which turn of its car and stage each entry is."""
    turns: Counter[tuple[str, int]] = Counter()
    numbers = {}
    for entry in game_log.entries:
        if isinstance(turn := entry.fact, facts.Turned) and game_log.stands(entry):
            turns[turn.car, turn.stage] += 1
            numbers[entry.number] = turns[turn.car, turn.stage]
    return numbers


def moments(game_log: GameLog) -> dict[int, str]:
    numbers = turn_numbers(game_log)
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


def tokens(count: int, settings: RallySettings) -> str:
    return tokens_held(count, settings) if count else ""


def tokens_held(count: int, settings: RallySettings) -> str:
    if settings.has("focus"):
        return _("%(count)d focus", count=count)
    return ngettext("%(num)d token", "%(num)d tokens", count)


def card(name: str, settings: RallySettings) -> str:
    named = {
        "crash": _(terms(settings).crash_card),
        "gear_00": _("gear 00"),
        "pit": _("pit stop"),
        "spare": _("spare"),
        "sisu": _("SISU"),
        "typed": _("time typed"),
    }
    return named.get(name) or _("gear %(gear)s", gear=name)


def card_name(name: str, settings: RallySettings) -> str:
    """For a key or a label."""
    words = _("Spare wheel") if name == "spare" else card(name, settings)
    return words[0].upper() + words[1:]


def card_of(turn: facts.Turned, settings: RallySettings) -> str:
    return card(str(turn.gear) if turn.card == "gear" else turn.in_the_pile, settings)


def damage(count: int, settings: RallySettings) -> str:
    if settings.has("terrain"):
        return _("%(damage)d damage", damage=count)
    return ngettext("%(num)d gear die lost", "%(num)d gear dice lost", count)


def dice_to_lose(settings: RallySettings) -> list[tuple[str, str, int]]:
    """What a crash can cost where damage is counted in dice: each field, its label and its highest value."""
    coast, brake = settings.most_lost
    return [
        ("damage", _("Gear dice lost"), settings.box.most_damage),
        ("lost_coast", _("Coast dice lost"), coast),
        ("lost_brake", _("Brake dice lost"), brake),
    ]


def gear_now(run: Run, settings: RallySettings) -> str:
    if not run.stopped:
        return _("in gear %(gear)d", gear=run.gear)
    return _("stopped") if not settings.has("gear_00") else _("gear 00") if run.in_00 else _("gear 0")


def dice_left(hand: Hand, settings: RallySettings) -> str:
    figures = {"gear": hand.gear, "dice": hand.gear_dice, "gas": hand.gas_dice}
    if settings.has("brakes"):
        words = N_("In gear %(gear)d. Gear dice %(dice)d, coast dice %(gas)d, brake dice %(brakes)d.")
    else:
        words = N_("In gear %(gear)d. Top gear %(top)d, gear dice %(dice)d, gas dice %(gas)d.")
    return _(words, **figures, top=hand.top_gear, brakes=hand.brake_dice)


def condition(rally: Rally, car: Colour) -> str:
    """What the dice on the dashboard do not show."""
    run, settings, gear_dice = rally.run(car), rally.settings, rally.hand(car).gear_dice
    by_count = gear_dice < settings.gears and not (settings.loses_top_gear and run.damage)
    parts = (
        by_count and ngettext("%(num)d gear die a turn", "%(num)d gear dice a turn", gear_dice),
        flats(run.flats),
        settings.has("flats") and (_("spare on board") if run.spare else _("no spare")),
        settings.has("sisu") and _("SISU tokens: %(count)d", count=rally.sisu_tokens(car)),
        settings.has("weather") and _(TYRES[rally.tyres_of(car)]),
    )
    return " · ".join(str(part) for part in parts if part)


def rest_of_pile(run: Run, settings: RallySettings) -> str:
    others = (
        f"{card(name, settings)} × {stack.count}" for name, stack in run.pile.items() if not name.isdigit()
    )
    rest = listed(*others, tokens(run.tokens, settings))
    return _("Also %(rest)s.", rest=rest) if rest else ""


def corners_of(turn: facts.Turned, rally: Rally) -> tuple[facts.Passed, ...]:
    return renumbered(turn.corners, rally.notes(turn.stage)) if turn.corners else ()


def _spent(turn: facts.Turned, settings: RallySettings) -> str:
    if turn.secured:
        return ngettext(
            "%(num)d die secured for %(price)d focus",
            "%(num)d dice secured for %(price)d focus",
            turn.secured,
            price=turn.spent,
        )
    if settings.has("focus"):
        return _("%(count)d focus spent", count=turn.spent)
    return ngettext("%(num)d token spent", "%(num)d tokens spent", turn.spent)


def _turn(turn: facts.Turned, rally: Rally) -> str:
    settings = rally.settings
    said = listed(
        card_of(turn, settings) + (f" ({turn.dice})" if turn.dice else ""),
        f"+{clock(turn.seconds)}",
        turn.card == "pit" and turn.gear_00 and _("repaired"),
        turn.tyres and _(TYRES[turn.tyres]).lower(),
        turn.damage and damage(turn.damage, settings),
        turn.lost_coast and ngettext("%(num)d coast die lost", "%(num)d coast dice lost", turn.lost_coast),
        turn.lost_brake and ngettext("%(num)d brake die lost", "%(num)d brake dice lost", turn.lost_brake),
        turn.weather_change and _("the weather changes"),
        tokens(turn.earned, settings),
        (turn.spent or turn.secured) and _spent(turn, settings),
        flats(turn.punctures),
    )
    return " · ".join([said, *map(corner_words.working, corners_of(turn, rally))])


def describe(fact: Fact, rally: Rally) -> str:
    assert isinstance(fact, facts.Own), fact
    match fact:
        case facts.Turned():
            return _turn(fact, rally)
        case facts.CardAdded():
            return _(
                "missed card in stage %(stage)d: %(card)s, +%(time)s",
                stage=fact.stage,
                card=card(str(fact.gear) if fact.card == "gear" else fact.card, rally.settings),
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
        case facts.SisuTokenUsed():
            return _("uses a SISU token")
        case facts.DirtLaid():
            return _("a dirt marker on corner %(corner)d", corner=fact.corner)
        case facts.CornerNoted() | facts.StageNoted():
            return corner_words.noted(fact)
        case facts.TyresFitted():
            return _(TYRES[fact.tyres])
        case facts.StageStarted():
            return _("Stage %(stage)d starts", stage=fact.stage)
        case facts.StageEnded():
            return _("The stage is ended")
        case _:
            assert_never(fact)
