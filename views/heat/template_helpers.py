"""What the Heat templates call. They know this module as `helpers`."""

from collections.abc import Iterable
from dataclasses import replace
from typing import cast

from rules.colours import Colour
from rules.game_log import GameLog
from rules.heat.decide.legends import TOP_SPEEDS
from rules.heat.decide.turns import BASE_SPEEDS
from rules.heat.facts import LegendsMoved, Turned
from rules.heat.game import Championship
from rules.heat.seasons import draft
from rules.log import Entry
from views.heat import correction_words, event_words, odds, words
from views.heat.cockpit import cockpit, driven, heading, status
from views.heat.maps import corner_picker, track_map
from views.heat.results import corner_heat, place_chart
from views.table import recent_entries
from views.table.narrator import Narrator
from views.table.presenter import Offer
from views.table.viewer import ViewerAtTable
from views.words.language import _, ngettext
from views.words.names import name_of

__all__ = [
    "BASE_SPEEDS",
    "TOP_SPEEDS",
    "cockpit",
    "corner_heat",
    "corner_picker",
    "correction_words",
    "draft",
    "driven",
    "event_words",
    "heading",
    "odds",
    "place_chart",
    "status",
    "track_map",
    "words",
]


def entry_beside_undo(me: ViewerAtTable) -> Entry | None:
    """The act that the strip offers to undo, on a screen that has a strip."""
    game = me.table.game
    return recent_entries.last_act(me) if game.parts and game.phase != "finished" and driven(me) else None


def in_brief(entry: Entry, narrator: Narrator) -> str:
    """An entry for the strip. A turn is told as it came out."""
    game, turn = cast(Championship, narrator.game_log.game), entry.fact
    if isinstance(turn, LegendsMoved):
        return _("The Legends move, round %(round)d", round=turn.round)
    if not isinstance(turn, Turned):
        return narrator.what(entry)
    found = game.races[turn.race - 1].cars[turn.car].books.finding(entry.amends or entry.number)
    turn = found.turn if found else turn
    told = words.brief(turn, game.races[turn.race - 1].settings)
    return _("amended: %(what)s", what=told) if entry.amends else told


def form_before(entry: Entry, colour: Colour, game: Championship) -> str:
    """The turn form's round and gear once an entry is undone, if that is this car's latest move."""
    went = game.car(colour).went
    return f"round={went.move.round}&gear={went.before.gear}" if went and went.entry == entry.number else ""


def cut_off(me: ViewerAtTable, races: Iterable[int]) -> list[tuple[Colour, int]]:
    """This phone's cars that a race with corners only was ended on, and which can still finish it."""
    game = cast(Championship, me.table.game)
    ended = [(number, game.races[number - 1]) for number in races if 0 < number <= game.parts]
    if not (cut_short := [(number, race) for number, race in ended if race.uncut and not race.full]):
        return []
    cars = [me.picked] if me.picked and me.may(me.picked) else me.cars
    return [(car, number) for number, race in cut_short for car in cars if race.as_raced_by(car) is not race]


def offers(me: ViewerAtTable) -> list[Offer]:
    return [*_to_enter(me), *_to_finish(me), *_to_match(me)]


def _to_enter(me: ViewerAtTable) -> list[Offer]:
    game = cast(Championship, me.table.game)
    return [
        Offer(
            f"enter-{car}-{game.parts}",
            _("%(name)s is back, and is not in this race.", name=name_of(game, car)),
            _("Join the race"),
            {"kind": "enter", "car": car, "race": game.parts},
            note=_("from the grid"),
        )
        for car in game.drivers
        if game.may_enter(car) and me.may(car)
    ]


def _to_match(me: ViewerAtTable) -> list[Offer]:
    game = cast(Championship, me.table.game)
    if not (me.steward and game.phase == "racing" and (behind := game.race.left_behind)):
        return []
    names = ", ".join(name_of(game, colour) for colour in behind)
    # Closed, it stays away until one of these cars has driven again.
    key = "-".join(f"{colour}{game.race.cars[colour].driven}" for colour in behind)
    question = _("No turn from %(names)s. Forgotten?", names=names)
    return [Offer(f"match-{game.parts}-{key}", question, _("Match the board"), dialog="match")]


def _to_finish(me: ViewerAtTable) -> list[Offer]:
    game = me.table.game
    return [
        Offer(
            f"cut-off-{car}-{race}",
            _(
                "%(name)s never tapped Finish in race %(race)d, and has no place.",
                name=name_of(game, car),
                race=race,
            ),
            _("Finish"),
            {"kind": "finish", "car": car, "race": race},
        )
        for car, race in cut_off(me, [game.parts - 1, game.parts])[-2:]
    ]


def preview_state(me: ViewerAtTable) -> str:
    game = cast(Championship, me.table.game)
    if game.phase != "racing" or not (colour := driven(me)):
        return ""
    race, car, act = game.race.as_it_stood_for(colour), game.race.cars[colour], recent_entries.latest_own(me)
    own = [act and act.number, car.last_entry, car.engine, car.gear, car.moved, car.spot.lane]
    if race.full:
        own += [car.spot.space, race.has_adrenaline(colour)]
    else:
        own += [race.cars[legend].spot.space for legend in race.legends]
    if race.full and race.has_a_full_space:
        # A full space changes a price only by blocking a car short of a corner, or of a lap's worn heat.
        reach = range(car.spot.space + 1, car.spot.space + BASE_SPEEDS[4].stop)
        blocks = race.settings.special == "wear" or any(
            not race.has_room(line.after + 1, ())
            for line in race.settings.lines_ahead(car.spot.space, len(reach))
        )
        own += [at for at in reach if blocks and not race.has_room(at, ())]
    return "-".join(map(str, own))


def headlines(game_log: GameLog) -> list[tuple[Entry, str]]:
    """During a race the big screen lists the payments, as the map shows the rest."""
    game = cast(Championship, game_log.game)
    payments = game.race.payments if game.phase == "racing" else ()
    return [(entry, payment(game, entry)) for entry in map(game_log.current, payments)]


def payment(game: Championship, entry: Entry) -> str:
    """A turn's payment as it stands now."""
    turn = cast(Turned, entry.fact)
    found = game.races[turn.race - 1].cars[turn.car].books.finding(entry.number)
    return words.payment_now(found) if found else words.payment(turn)


def as_logged(game: Championship, entry: Entry) -> str:
    """A turn as it was last logged, without a difference that may since have been settled."""
    turn = cast(Turned, entry.fact)
    return words.whole_turn(replace(turn, owes=0), game.races[turn.race - 1].settings)


def title(game: Championship) -> str:
    """How the season's title stands."""
    names = ", ".join(name_of(game, colour) for colour in game.champions)
    left = len(game.to_come) + sum(not race.over for race in game.counted.values())
    if names and left:
        return ngettext(
            "%(names)s has the title, with %(num)d race to go.",
            "%(names)s has the title, with %(num)d races to go.",
            left,
            names=names,
        )
    if names:
        return _("The title goes to %(names)s.", names=names)
    if game.phase != "between" or not left:
        return ""
    return _("The title is open, with up to %(points)d points still to win.", points=game.most_to_gain)


def podium(game: Championship) -> list[tuple[Colour, int | None, str]]:
    """For the night once it is over, and until then for the latest race."""
    if game.phase != "finished":
        race = game.race
        return [(c, race.cars[c].rank, f"+{game.points_in(race, c)}") for c in race.running_order]
    placed = {colour for colour, _rank in game.final_places()}
    return [
        (colour, rank, ngettext("%(num)d point", "%(num)d points", game.points[colour]))
        for colour, rank in game.standings.items()
        if colour in placed
    ]
