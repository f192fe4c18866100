"""Choosing the question about a refused tap, and adding what the driver needs to know to answer it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.refusal import Refusal
from views.table.narrator import Narrator
from views.table.presenter import AnyPresenter
from views.table.questions import Question, parts_in_doubt, question
from views.table.recent_entries import foresee
from views.table.viewer import ViewerAtTable


def ask_about(
    me: ViewerAtTable, presenter: AnyPresenter, refusal: Refusal, tap: Mapping[str, Any]
) -> Question:
    """The game's own question about a refused tap, or else the shared one.

    Its `working` lists what another phone has logged for the same car, or says what the tap would do.
    """
    asked = presenter.question(me, refusal, tap)
    parts = parts_in_doubt(me, tap, presenter.part_title, presenter.of_one_part)
    asked = asked or question(me, refusal, tap, parts)
    if asked.may_be_logged:
        narrator, seen = Narrator(me.table.game_log, presenter), str(tap.get("seen", ""))
        unseen = me.table.game_log.standing(after=int(seen)) if seen.isdecimal() else ()
        theirs = [e for e in unseen if e.fact.car == tap.get("car") and e.author.seat != me.tag][-3:]
        return replace(
            asked, working=" · ".join(f"{narrator.what(e)} ({narrator.author(e)})" for e in theirs)
        )
    if (refusal.error == "against_rules" or asked.shows_effect) and not asked.working:
        return replace(asked, working=" ".join(foresee(me, presenter, tap).effect[:3]))
    return asked
