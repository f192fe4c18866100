"""The questions that a phone asks when a Heat tap is refused, with the answers that would get it logged."""

from collections.abc import Mapping
from typing import Any, cast

from rules.fields import parse
from rules.heat.actions import TurnFields
from rules.heat.corner_bills import spin_stress
from rules.heat.decide.turns import BASE_SPEEDS
from rules.heat.facts import Turned
from rules.heat.game import Championship
from rules.heat.settings import HeatSettings
from rules.refusal import Refusal
from views.heat import entry_words, verdict_words, words
from views.http.request_body import only
from views.table.panels import preview
from views.table.questions import Answer, Question, answered
from views.table.viewer import ViewerAtTable
from views.words.language import _, ngettext
from views.words.names import name_of


def question(me: ViewerAtTable, refusal: Refusal, tap: Mapping[str, Any]) -> Question | None:
    game, figures = cast(Championship, me.table.game), refusal.objection.figures
    match refusal.reason:
        case "spin_needs_gear":
            return _before_a_spin(me, game, tap)
        case "gear_needed":
            return Question([Answer(_("Gear %(gear)d", gear=gear), {"gear": gear}) for gear in BASE_SPEEDS])
        case "corner_needed":
            return _which_corner(game.race.settings)
        case "boost_on_the_engine" if tap.get("kind") == "turn":
            return _with_its_boost(me, game, tap)
        case "corners_far_apart":
            each = [
                Answer(_("Only corner %(corner)s", corner=corner), {"corners": corner})
                for corner in parse(TurnFields, {"corners": tap["corners"]}).corners
            ]
            return Question([*each, Answer(_("Log it anyway"), {"check_reach": False})])
        case "legends_have_moved":
            return Question(
                [Answer(_("Move them again"), {"seen": me.table.game_log.latest})], likely_a_slip=True
            )
        case "verdict_changed":
            turn = _as_it_is_now(me, tap)
            answer = Answer(_("Log it like that"), {"verdict": turn and turn.verdict})
            why = game.race.awaits_reveal and _("The Legends move first.")
            return Question([answer], working=words.joined(why, turn and entry_words.describe(turn, game)))
        case "paid_too_much":
            return Question([Answer(_("Pay what it costs"), {"paid": None})])
        case "round_not_begun" if tap.get("car") in game.race.waiting:
            label = _("Log it for round %(round)d", round=game.race.round)
            why = _("The table is still waiting for this car in round %(round)d.", round=game.race.round)
            return Question([Answer(label, {"round": game.race.round})], working=why, pressing=True)
        case "round_not_begun":
            return Question([Answer(_("Log it now"), {"round": None, "override": None})])
        case "round_driven":
            label = _("Log it for round %(round)d", round=figures["next"])
            return Question([Answer(label, {"round": figures["next"], "verdict": None})], may_be_logged=True)
        case "matched_since" | "moved_since":
            dropped = {name: None for name in ("round", "verdict") if name in tap}
            answer = Answer(_("Log it anyway"), {"seen": me.table.game_log.latest, **dropped})
            return Question([answer], shows_effect=refusal.reason == "moved_since")
        case "finished_since":
            return _among_the_finishers(game, int(tap["race"]), answered(me, refusal.reason))
        case _:
            return None


def _before_a_spin(me: ViewerAtTable, game: Championship, tap: Mapping[str, Any]) -> Question:
    """Ask for the gear of a spin.

    With corners only, this question is also how the driver confirms the spin.
    """
    turn = _as_it_is_now(me, {**tap, "gear": 1}) if tap.get("kind") != "corner" else None
    is_out = turn and "spin_out" in turn.effects
    gears = [
        Answer(
            _("Gear %(gear)d", gear=gear),
            {"gear": gear},
            note=_("out of the race") if is_out else _stress_cards(spin_stress(gear)),
        )
        for gear in BASE_SPEEDS
    ]
    if turn is None:
        return Question(gears)
    fuller = range(turn.engine + 1, game.races[turn.race - 1].fullest_engine(turn.car) + 1)
    return Question(
        gears,
        working=verdict_words.why_it_spins(turn),
        others=[Answer(str(engine), {"engine": engine}) for engine in fuller],
        others_label=_("More heat in your engine? Tap how much you have."),
    )


def _stress_cards(cards: int) -> str:
    return ngettext("%(num)d stress card", "%(num)d stress cards", cards)


def _with_its_boost(me: ViewerAtTable, game: Championship, tap: Mapping[str, Any]) -> Question:
    """Ask about a turn with a boost that waited on its phone while the race dropped to corners only."""
    turn = parse(TurnFields, only(tap, TurnFields.model_fields))
    cost = bool(turn.boost and not turn.boost_paid)
    whole = {"speed": (turn.speed or 0) + turn.boost, "heat_cost": turn.heat_cost + cost}
    fields = whole | dict.fromkeys(("boost", "boost_paid", "verdict"))
    now = _as_it_is_now(me, {**tap, **fields})
    answer = Answer(_("Log it with its boost"), fields)
    return Question([answer], working=entry_words.describe(now, game) if now else "")


def _which_corner(settings: HeatSettings) -> Question:
    corners = range(1, len(settings.track.corners) + 1)
    return Question(
        [
            Answer(
                _("Corner %(corner)d", corner=at),
                {"corners": at},
                note=_("limit %(limit)d", limit=settings.limit(at)),
            )
            for at in corners
        ]
    )


def _among_the_finishers(game: Championship, number: int, fields: Mapping[str, int]) -> Question:
    """Ask which car this one beat, and not for its place, as cars ahead may have yet to be logged."""
    race = game.races[number - 1]
    home = [car for car in race.running_order if race.cars[car].rank]
    ahead = [
        Answer(_("Ahead of %(name)s", name=name_of(game, car)), {"place": at, **fields})
        for at, car in enumerate(home, 1)
    ]
    # With no place, the car also stays behind any Legends that its tap has named.
    return Question([*ahead, Answer(_("Behind them"), {"place": None, **fields})])


def _as_it_is_now(me: ViewerAtTable, tap: Mapping[str, Any]) -> Turned | None:
    entry, _refusal = preview(me, {**tap, "verdict": None}, was_sent=True)
    return entry.fact if entry and isinstance(entry.fact, Turned) else None
