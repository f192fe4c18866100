"""Rallyman's part of the solo page: the player's best time on each route."""

from collections.abc import Sequence

from rules.clock import clock
from rules.rallyman.game import Rally
from rules.solo import SoloResult
from views.http.request_body import Form
from views.rallyman import setup_form
from views.table.solo import LATEST_SHOWN, RecordLine, Solo
from views.words.language import _, ngettext
from views.words.names import isolated


class RallySolo(Solo[Rally]):
    def form(self, last: Rally | None) -> Form:
        return setup_form.to_form(last.settings if last else Rally.set_up({"stages": 1}, Rally.rulebook))

    def record_line(self, results: Sequence[SoloResult]) -> RecordLine:
        times = [result.figure for result in results if result.figure]
        return RecordLine(
            isolated(results[0].name),
            results[0].level,
            clock(min(times)),
            ngettext("%(num)d run", "%(num)d runs", len(times)),
            [clock(time) for time in times[:LATEST_SHOWN]],
        )

    def unfinished(self, game: Rally) -> str:
        if game.phase not in ("racing", "between"):
            return ""
        return _("Stage %(stage)d of %(stages)d", stage=game.parts_over + 1, stages=len(game.settings.stages))
