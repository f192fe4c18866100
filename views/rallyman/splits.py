"""The splits that the screens show."""

from dataclasses import dataclass
from typing import cast

from rules.colours import Colour
from rules.rallyman.game import Rally
from rules.rallyman.splits import Split, Win, common_split, splits, where_won
from views.http.request_body import Form
from views.rallyman.pace_notes import stage_asked
from views.table.viewer import ViewerAtTable


def split_now(rally: Rally) -> Split | None:
    return common_split(rally.stages[-1], rally.notes()) if rally.stages else None


def win_of(rally: Rally, stage: int) -> Win | None:
    return where_won(rally.stages[stage - 1], rally.notes(stage)) if stage <= rally.parts_over else None


def splits_of(rally: Rally, stage: int) -> list[Split]:
    return splits(rally.stages[stage - 1], rally.notes(stage)) if stage <= rally.parts else []


@dataclass(frozen=True)
class SplitsSheet:
    stage: int
    splits: list[Split]
    cars: list[Colour]


def splits_sheet(me: ViewerAtTable, form: Form) -> SplitsSheet:
    rally = cast(Rally, me.table.game)
    stage = stage_asked(rally, form, rally.stage)
    found = splits_of(rally, stage)
    return SplitsSheet(stage, found, list(dict.fromkeys(car for split in found for car in split.times)))
