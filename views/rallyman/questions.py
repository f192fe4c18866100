"""What a rally's tap that waited can be asked, once the server has seen it."""

from collections.abc import Mapping
from typing import Any

from rules.refusal import Refusal
from views.language import _
from views.questions import Answer, Question
from views.viewer import Place


def question(me: Place, refusal: Refusal, tap: Mapping[str, Any]) -> Question | None:
    """A phone that is offline cannot know that the next stage has begun."""
    stage, latest = str(tap.get("stage", "")), me.table.game.parts
    if (
        refusal.reason not in ("which_stage", "already_finished")
        or not stage.isdigit()
        or int(stage) >= latest
    ):
        return None
    later = Answer(
        _("It belongs to stage %(stage)d", stage=int(stage) + 1), {"stage": int(stage) + 1}, for_all=True
    )
    if refusal.error == "invalid":
        return Question([later])
    fields = {"followed": False} if refusal.reason == "which_stage" else {"override": True}
    return Question([Answer(_("It belongs to stage %(stage)d", stage=int(stage)), fields), later])
