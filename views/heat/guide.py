"""The steps of the guide to a first game, in words: getting ready, and then the first round."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.heat.game import Championship
from rules.heat.race.race import Race
from rules.heat.settings import HeatSettings
from views.heat import words
from views.words.language import _, ngettext
from views.words.names import name_of


@dataclass(frozen=True)
class Step:
    instruction: str
    lines: list[str]
    #: The name of a macro in heat/drawings.html, or "".
    drawing: str = ""
    #: What to do on the phone in this step.
    on_the_phone: list[str] = field(default_factory=list)
    #: The arguments of the drawing's macro.
    figures: tuple[int, ...] = ()


def applies_to(game: Championship) -> bool:
    """The guide is for a table's first race, and it teaches no module."""
    if not (game.settings.first_game and game.parts_over == 0 and game.phase != "finished"):
        return False
    settings = _settings(game)
    return not (settings.has_modules or settings.draw_road or settings.garage or settings.event)


def _settings(game: Championship) -> HeatSettings:
    return game.races[0].settings if game.races else game.upcoming


def set_up(game: Championship) -> list[Step]:
    settings = _settings(game)
    heat, stress = settings.heat_cards, settings.stress_cards
    box = [
        _("A car and a gear pawn in one colour"),
        _("A player mat"),
        _("The 12 speed cards in that colour"),
        _("Its 3 starting upgrades: a 0, a 5 and a heat card"),
        ngettext("%(num)d more heat card", "%(num)d more heat cards", heat),
        ngettext("%(num)d stress card", "%(num)d stress cards", stress),
    ]
    mat = [
        _("Put %(heat)d heat face up in the middle of your mat. That is your engine.", heat=heat),
        _("Shuffle your speed cards, upgrades and stress cards into a deck, and draw 7."),
        _("Put your gear pawn on 1st gear."),
        _("Lay out the board: %(track)s.", track=words.track_name(settings.track)),
    ]
    return [Step(_("Each player takes from the box"), box), Step(_("Get ready"), mat, "hand")]


def first_round(game: Championship) -> list[Step]:
    """There are no steps before the start, which decides the grid."""
    if not game.races:
        return []
    race = game.races[0]
    names = ", ".join(name_of(game, car) for car in race.orders[0])
    return [*_together(race, names), *_one_at_a_time(race, names), _the_next_rounds(race)]


def _follows_engines(race: Race) -> bool:
    """Whether heat that moves outside a corner is tapped by itself."""
    return race.settings.engines and not race.full


def _together(race: Race, names: str) -> Iterator[Step]:
    grid = [
        _("The grid, from the front: %(names)s.", names=names),
        _("Two cars share a space. The one on the race line is ahead."),
    ]
    yield Step(_("Put the cars on the grid"), grid)
    gears = [
        _("You are in 1st gear. Stay there, or go up to 2nd for free."),
        _("Going straight to 3rd costs 1 heat. To pay heat, move it from your engine to your discard pile."),
    ]
    tap = [_("Tap Shift 2 gears if you do that.")] if _follows_engines(race) else []
    yield Step(_("Everyone picks a gear"), gears, "gears", tap)
    cards = [
        _("Play one card in 1st gear, two in 2nd and three in 3rd. Put them face down."),
        _("You cannot play a heat card."),
    ]
    has_legends = any(car.is_legend for car in race.cars.values())
    tap = (
        [_("When everyone is ready, tap Cards chosen if it shows. The phone then moves the Legends.")]
        if has_legends
        else []
    )
    yield Step(_("Everyone chooses cards"), cards, "cards", tap)


def _one_at_a_time(race: Race, names: str) -> Iterator[Step]:
    move = [
        _("Take turns in this order: %(names)s.", names=names),
        _("Turn your cards over. Their total is your speed, so move that many spaces."),
        _("For a stress card, flip cards from your deck until a 1, 2, 3 or 4 turns up, and count that."),
        _("If two cars fill that space, stop behind them."),
    ]
    yield Step(_("The front car moves first"), move, "move")
    react = [
        _("Cool: put heat from your hand back in your engine, up to 3 in 1st gear or 1 in 2nd."),
        _("Boost once: pay 1 heat, flip cards as for stress, and move on. It adds to your speed."),
        _("The last car, or the last two of five or more, may add 1 speed and 1 cooling for adrenaline."),
    ]
    tap = [_("Tap Cool or Boost if you do that.")] if _follows_engines(race) else []
    yield Step(_("Cool or boost, if you like"), react, "engine", tap)
    slipstream = [
        _("Beside or just behind a car, you may move 2 more spaces."),
        _("That does not add to your speed."),
    ]
    yield Step(_("Slipstream, if you can"), slipstream, "slipstream")
    corner = [
        _("Pay 1 heat for each point of speed over its limit."),
        _("The first corner's limit is %(limit)d.", limit=race.settings.limit(1)),
        _("If you cannot pay, you spin. The phone then says what to do."),
    ]
    each_turn = _("After every turn, tap your gear and your cards' total, and then the red button.")
    tap = [each_turn if race.full else _("Tap the corner and then your speed, to see what to pay.")]
    if not race.settings.follows_engines:
        tap.append(_("Too little heat in your engine? Tap I can't pay that."))
    yield Step(_("Did you cross a corner line?"), corner, "corner", tap, (race.settings.limit(1),))
    draw = [
        _("First you may discard any cards but heat and stress."),
        _("Discard the cards that you played. If your deck runs out, shuffle your discards."),
        _("Now the next car takes its turn."),
    ]
    yield Step(_("Draw up to seven cards"), draw, "hand")


def _the_next_rounds(race: Race) -> Step:
    lines = [
        _("When every car has moved, pick gears again. The leader moves first."),
        _("The race is %(laps)s.", laps=words.laps(race.settings)),
        _("Of the cars that finish in the same round, the one furthest past the line is ahead."),
    ]
    tap = [] if race.full else [_("Tap Finish when the cars cross the line.")]
    return Step(_("That was a round!"), lines, "", tap)
