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
from views.words.names import name_of
from views.words.shared import STATUSES, and_joined, listed, ordinal

#: The terrain that a car can crash into in the 2009 edition, indexed by the damage that it does.
TERRAIN = (N_("Spin, grass or gravel"), N_("Forest or water"), N_("Mountain, rock or building"))


def road_of(rally: Rally, stage: int) -> str:
    """A stage's surface or, in an edition that has weather, its weather."""
    if not rally.settings.has("weather"):
        return _(SURFACES[rally.settings.stages[stage - 1].surface])
    return _(WEATHERS[weather_in(rally, stage) if stage <= rally.parts else rally.settings.weather])


def heading(rally: Rally) -> str:
    """The stage's route, or else its surface. Weather can change, so it is shown even beside a route."""
    route, road = rally.plan.route, road_of(rally, rally.stage)
    return f"{road} · {route}" if route and rally.settings.has("weather") else route or road


def plan_of(rally: Rally, stage: int) -> str:
    """A stage's route and road, and whether the cars go without repairs after it."""
    plans = rally.settings.stages
    is_unrepaired = not plans[stage - 1].assistance and stage < len(plans)
    parts = (plans[stage - 1].route, road_of(rally, stage), _("no repairs after") if is_unrepaired else "")
    return " · ".join(filter(None, parts))


def repairs(rally: Rally) -> str:
    """What happens to the cars between the latest stage and the next."""
    if rally.settings.has("flats"):
        if rally.plan.assistance:
            return _("Every car is repaired, and gets its spare wheel back.")
        return _("No repairs this time. Damage and flat tyres stay, and a used spare wheel is gone.")
    if rally.plan.assistance:
        return _("Every car is repaired, and can change tyres.")
    return _("No repairs this time. Damage and tyres stay as they are.")


def up_next(rally: Rally) -> str:
    """Who starts the next stage, or "" if no car is left to."""
    if not rally.next_order:
        return ""
    return _(
        "%(name)s starts stage %(stage)d", name=name_of(rally, rally.next_order[0]), stage=rally.stage + 1
    )


def status_in_stage(rally: Rally, car: Colour) -> str:
    """Why a car is not racing in the latest stage, or "" if it is."""
    run = rally.run(car)
    if run.status == "racing":
        return ""
    sits_out = run.missed or (run.status == "left" and not rally.drivers[car].left)
    return _("not driving") if sits_out else _(STATUSES[run.status])


def flats(count: int) -> str:
    return ngettext("%(num)d flat", "%(num)d flats", count) if count else ""


def flat_tyres(count: int) -> str:
    """As `flats`, where there is room for the whole word."""
    return ngettext("%(num)d flat tyre", "%(num)d flat tyres", count)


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
        "spare": _("spare wheel"),
        "sisu": _("SISU"),
        "typed": _("time typed"),
    }
    return named.get(name) or _("gear %(gear)s", gear=name)


def card_name(name: str, settings: RallySettings) -> str:
    """A card's name with a capital letter, for a button or a label."""
    words = card(name, settings)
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
        return _("%(gear)s gear", gear=ordinal(run.gear))
    return _("stopped") if not settings.has("gear_00") else _("gear 00") if run.in_00 else _("gear 0")


def dice_left(hand: Hand, settings: RallySettings) -> str:
    figures = {"gear": hand.gear, "dice": hand.gear_dice, "gas": hand.gas_dice}
    if settings.has("brakes"):
        words = N_("In gear %(gear)d. Gear dice %(dice)d, coast dice %(gas)d, brake dice %(brakes)d.")
    else:
        words = N_("In gear %(gear)d. Top gear %(top)d, gear dice %(dice)d, gas dice %(gas)d.")
    return _(words, **figures, top=hand.top_gear, brakes=hand.brake_dice)


def condition(rally: Rally, car: Colour) -> str:
    """The parts of a car's condition that its banner and its dice do not show."""
    run, settings, gear_dice = rally.run(car), rally.settings, hand_of(rally, car).gear_dice
    by_count = gear_dice < settings.gears and not (settings.loses_top_gear and run.damage)
    parts = (
        by_count and ngettext("%(num)d gear die a turn", "%(num)d gear dice a turn", gear_dice),
        settings.has("flats") and (_("spare wheel on board") if run.spare else _("no spare wheel")),
        settings.has("sisu") and _("SISU tokens: %(count)d", count=rally.sisu_tokens(car)),
        settings.has("weather") and _(TYRES[tyres_of(rally, car)]),
    )
    return " · ".join(str(part) for part in parts if part)


def rest_of_pile(run: Run, settings: RallySettings) -> str:
    others = (
        f"{card(name, settings)} × {stack.count}" for name, stack in run.pile.items() if not name.isdigit()
    )
    rest = listed(*others, tokens(run.tokens, settings))
    return _("Your time also has: %(rest)s.", rest=rest) if rest else ""


def latest_cards(run: Run, settings: RallySettings) -> str:
    return listed(*(name if name.isdigit() else card(name, settings) for name in run.recent_cards))


def other_card_fields(settings: RallySettings) -> list[tuple[str, str]]:
    """The setting and the label for the time on each card that is not a gear's."""
    return [(f"{name}_time", card_name(name, settings)) for name in settings.other_cards]


def kit_parts() -> dict[str, str]:
    """The label of each field of a `Kit`."""
    coast, brake = _("coast").capitalize(), _("brake").capitalize()
    return {"gear": _("Gear"), "coast": coast, "brake": brake, "warnings": _("! to crash")}


def stage_winners(rally: Rally, has_rivals_elsewhere: bool) -> str:
    """The headline after a stage. Nobody wins it at a table of one, or of a rally of the week."""
    stage = rally.stages[-1]
    if has_rivals_elsewhere or len(stage.runs) == 1:
        return _("Stage %(stage)d is over", stage=rally.stage)
    winners = [
        name_of(rally, car)
        for car, run in stage.runs.items()
        if run.status == "finished" and run.time == stage.best
    ]
    if len(winners) > 1:
        return _("%(names)s share stage %(stage)d!", names=and_joined(winners), stage=rally.stage)
    if winners:
        return _("%(name)s wins stage %(stage)d!", name=winners[0], stage=rally.stage)
    return _("Nobody finished")
