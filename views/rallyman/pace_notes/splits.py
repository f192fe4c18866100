"""The splits that the screens show."""

from dataclasses import dataclass
from typing import cast

from rules.colours import Colour
from rules.rallyman.game import Rally
from rules.rallyman.pace_notes import notes_of
from rules.rallyman.stage.splits import Split, Win, common_split, splits, where_won
from views.http.request_body import Form
from views.rallyman.pace_notes.notes_dialog import stage_asked
from views.table.viewer import ViewerAtTable


def split_now(rally: Rally) -> Split | None:
    return common_split(rally.stages[-1], notes_of(rally)) if rally.stages else None


def win_of(rally: Rally, stage: int) -> Win | None:
    return where_won(rally.stages[stage - 1], notes_of(rally, stage)) if stage <= rally.parts_over else None


def splits_of(rally: Rally, stage: int) -> list[Split]:
    return splits(rally.stages[stage - 1], notes_of(rally, stage)) if stage <= rally.parts else []


@dataclass(frozen=True)
class SplitsDialog:
    stage: int
    splits: list[Split]
    cars: list[Colour]


def splits_dialog(me: ViewerAtTable, form: Form) -> SplitsDialog:
    rally = cast(Rally, me.table.game)
    stage = stage_asked(rally, form, rally.stage)
    found = splits_of(rally, stage)
    return SplitsDialog(stage, found, list(dict.fromkeys(car for split in found for car in split.times)))


def stages_with_splits(rally: Rally) -> list[int]:
    """The numbers of the stages that are over, and in which a corner was logged."""
    return [stage for stage in range(1, rally.parts_over + 1) if splits_of(rally, stage)]
