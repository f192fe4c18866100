"""Words that several of a rally's screens share: cards, tokens, damage and a car's condition."""

from rules.colours import Colour
from rules.rallyman import facts
from rules.rallyman.driving.dice import Hand
from rules.rallyman.game import Rally
from rules.rallyman.settings import RallySettings
from rules.rallyman.stage.run import Run
from rules.rallyman.tyres_and_weather import hand_of, tyres_of, weather_in
from views.rallyman.terms import SURFACES, TYRES, WEATHERS, terms
from views.words.language import N_, _, ngettext
from views.words.shared import listed

#: The terrain that a car can crash into in the 2009 edition, indexed by the damage that it does.
TERRAIN = (N_("Spin, grass or gravel"), N_("Forest or water"), N_("Mountain, rock or building"))
#: How the dashboard's pile of cards shows those that are not gear cards.
PILE_MARKS = {"crash": "!", "spare": "o", "sisu": "S", "gear_00": "00", "pit": "P"}


def road_of(rally: Rally, stage: int) -> str:
    """A stage's surface or, in an edition that has weather, its weather."""
    if not rally.settings.has("weather"):
        return _(SURFACES[rally.settings.stages[stage - 1].surface])
    return _(WEATHERS[weather_in(rally, stage) if stage <= rally.parts else rally.settings.weather])


def heading(rally: Rally) -> str:
    """The stage's route, or else its surface. Weather can change, so it is shown even beside a route."""
    route, road = rally.plan.route, road_of(rally, rally.stage)
    return f"{road} · {route}" if route and rally.settings.has("weather") else route or road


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
    """A card's name with a capital letter, for a button or a label."""
    words = _("Spare wheel") if name == "spare" else card(name, settings)
    return words[0].upper() + words[1:]


def card_of(turn: facts.Turned, settings: RallySettings) -> str:
    return card(str(turn.gear) if turn.card == "gear" else turn.in_the_pile, settings)


def damage(count: int, settings: RallySettings) -> str:
    if settings.has("terrain"):
        return _("%(damage)d damage", damage=count)
    return ngettext("%(num)d gear die lost", "%(num)d gear dice lost", count)


def dice_to_lose(settings: RallySettings) -> list[tuple[str, str, int]]:
    """The field, label and highest value of each kind of die that a crash can cost in DIRT and GT."""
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
    """The parts of a car's condition that the dice on its dashboard do not show."""
    run, settings, gear_dice = rally.run(car), rally.settings, hand_of(rally, car).gear_dice
    by_count = gear_dice < settings.gears and not (settings.loses_top_gear and run.damage)
    parts = (
        by_count and ngettext("%(num)d gear die a turn", "%(num)d gear dice a turn", gear_dice),
        flats(run.flats),
        settings.has("flats") and (_("spare on board") if run.spare else _("no spare")),
        settings.has("sisu") and _("SISU tokens: %(count)d", count=rally.sisu_tokens(car)),
        settings.has("weather") and _(TYRES[tyres_of(rally, car)]),
    )
    return " · ".join(str(part) for part in parts if part)


def rest_of_pile(run: Run, settings: RallySettings) -> str:
    others = (
        f"{card(name, settings)} × {stack.count}" for name, stack in run.pile.items() if not name.isdigit()
    )
    rest = listed(*others, tokens(run.tokens, settings))
    return _("Also %(rest)s.", rest=rest) if rest else ""
