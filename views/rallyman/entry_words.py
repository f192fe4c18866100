"""Each of a rally's facts in words, as the log and the Undo button show it."""

from typing import assert_never

from rules.clock import clock
from rules.log import Fact
from rules.rallyman import facts
from rules.rallyman.decide.turn_corners import renumbered
from rules.rallyman.game import Rally
from rules.rallyman.pace_notes import notes_of
from rules.rallyman.settings import RallySettings
from views.rallyman import words
from views.rallyman.pace_notes import corner_words
from views.rallyman.terms import TYRES
from views.words.language import _, ngettext
from views.words.shared import listed


def describe(fact: Fact, rally: Rally) -> str:
    assert isinstance(fact, facts.Own), fact
    match fact:
        case facts.Turned():
            return _turn(fact, rally)
        case facts.CardAdded():
            return _(
                "missed card in stage %(stage)d: %(card)s, +%(time)s",
                stage=fact.stage,
                card=words.card(str(fact.gear) if fact.card == "gear" else fact.card, rally.settings),
                time=clock(fact.seconds),
            )
        case facts.Entered():
            return _("enters stage %(stage)d", stage=fact.stage)
        case facts.Tallied():
            return _(
                "cards counted for stage %(stage)d: %(time)s", stage=fact.stage, time=clock(fact.seconds)
            )
        case facts.Punctured():
            return _("gets a flat tyre")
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


def _turn(turn: facts.Turned, rally: Rally) -> str:
    settings = rally.settings
    said = listed(
        words.card_of(turn, settings) + (f" ({turn.dice})" if turn.dice else ""),
        f"+{clock(turn.seconds)}",
        turn.card == "pit" and turn.gear_00 and _("repaired"),
        turn.tyres and _(TYRES[turn.tyres]).lower(),
        turn.damage and words.damage(turn.damage, settings),
        turn.lost_coast and ngettext("%(num)d coast die lost", "%(num)d coast dice lost", turn.lost_coast),
        turn.lost_brake and ngettext("%(num)d brake die lost", "%(num)d brake dice lost", turn.lost_brake),
        turn.weather_change and _("the weather changes"),
        words.tokens(turn.earned, settings),
        (turn.spent or turn.secured) and _spent(turn, settings),
        words.flats(turn.punctures),
    )
    return " · ".join([said, *map(corner_words.how_taken, corners_of(turn, rally))])


def corners_of(turn: facts.Turned, rally: Rally) -> tuple[facts.Passed, ...]:
    """A turn's corners, numbered as the pace notes number them at present."""
    return renumbered(turn.corners, notes_of(rally, turn.stage)) if turn.corners else ()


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
