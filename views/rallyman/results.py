"""A rally's results: for a spreadsheet, for a chat, and as charts."""

from collections import Counter
from dataclasses import dataclass

from rules.clock import clock
from rules.colours import Colour
from rules.rallyman.game import Rally
from rules.rallyman.standings import lacks_a_time
from views.rallyman.terms import terms
from views.sharing import charts
from views.table.presenter import Cell, Position
from views.words.language import N_, _, ngettext
from views.words.names import isolated, name_of, short_name
from views.words.shared import STATUSES, colour_name, gap

GAP_STEPS = (5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600)
#: The part of a time bar that each card counts towards. Any other card counts as "cards".
KINDS = {"crash": "crashes", "gear_00": "crashes", "spare": "spare", "pit": "pits", "typed": "typed"}
#: The name of each part of a time bar, in the order that they are drawn.
PARTS = {
    "cards": N_("cards"),
    "typed": N_("time typed"),
    "crashes": N_("crashes"),
    "spare": N_("spare wheel"),
    "pits": N_("pit stops"),
    "penalty": N_("penalty"),
    "tokens": N_("tokens"),
}


def rows(rally: Rally) -> list[list[Cell]]:
    """The rows of a spreadsheet. Times are in seconds, since a spreadsheet reads 5:44 as a time of day."""
    stages = range(len(rally.settings.stages))
    table: list[list[Cell]] = [
        [
            *(_("Rank"), _("Name"), _("Car")),
            *(_("Stage %(stage)d (s)", stage=at + 1) for at in stages),
            *(_("Total (s)"), _("Gap (s)"), _("Total")),
        ]
    ]
    for car, row in rally.overall.items():
        times = (row.times[at] if at < len(row.times) else None for at in stages)
        hours = f"{row.total // 3600}:{row.total // 60 % 60:02}:{row.total % 60:02}"
        table.append([row.rank, rally.drivers[car].name, colour_name(car), *times, row.total, row.gap, hours])
    return table


def standings(rally: Rally) -> list[Position]:
    return [
        Position(car, None, _("out"))
        if lacks_a_time(rally, car)
        else Position(car, row.rank, clock(row.total), gap(row.gap))
        for car, row in rally.overall.items()
        if row.rank
    ]


def running(rally: Rally) -> list[Position]:
    """The cars in the running stage. They have no ranks, as they have driven different numbers of turns."""
    positions = []
    for car, run in rally.stages[-1].runs.items():
        turns = ngettext("%(num)d turn", "%(num)d turns", run.turns)
        positions.append(
            Position(car, None, clock(run.time), turns if run.status == "racing" else _(STATUSES[run.status]))
        )
    return positions


def lines(rally: Rally) -> list[str]:
    text = [isolated(rally.settings.title) or _(terms(rally.settings).name)]
    for car, row in rally.overall.items():
        stages = " + ".join("–" if time is None else clock(time) for time in row.times)
        total = (_("out"),) if lacks_a_time(rally, car) else (clock(row.total), gap(row.gap))
        if row.rank:
            text.append(" ".join(filter(None, (f"{row.rank}.", name_of(rally, car), *total, f"({stages})"))))
    if rally.phase == "racing":
        text.append(_("Stage %(stage)d so far:", stage=rally.stage))
        text += (f"{name_of(rally, at.car)} {at.figure} ({at.note})" for at in running(rally))
    return text


def gap_chart(rally: Rally, width: int, height: int) -> charts.Lines | None:
    done = rally.parts_over
    if not done or not rally.drivers:
        return None
    classifications = [rally.classification_after(stages) for stages in range(1, done + 1)]
    gaps = {
        (car, short_name(rally, car)): [
            0,
            *(behind for rows in classifications if (behind := rows[car].gap) is not None),
        ]
        for car in rally.drivers
    }
    widest = max(1, *(behind for row in gaps.values() for behind in row))
    step = next((step for step in GAP_STEPS if step * 3 >= widest), widest)
    columns = [_("Start"), *map(str, range(1, done + 1))]
    ticks = range(0, widest + step, step)
    return charts.lines(gaps, columns, ticks, lambda seconds: gap(seconds) or "0:00", width, height)


@dataclass(frozen=True)
class Part:
    kind: str
    words: str
    #: Both are percentages of the longest bar.
    start: float
    length: float


@dataclass(frozen=True)
class Bar:
    car: Colour
    total: int
    parts: list[Part]


def time_bars(rally: Rally) -> list[Bar]:
    """Where each driver's time went. Tokens are drawn back over the end of the bar."""
    spent = {car: _time_spent(rally, car) for car in rally.overall}
    longest = max((time.total() - time["tokens"] for time in spent.values()), default=0)
    if not longest:
        return []
    bars = []
    for car, time in spent.items():
        parts, at = [], 0
        for kind in filter(time.__getitem__, PARTS):
            start = max(0, at - time[kind]) if kind == "tokens" else at
            name = _("focus") if kind == "tokens" and rally.settings.has("focus") else _(PARTS[kind])
            words = f"{name} {clock(-time[kind] if kind == 'tokens' else time[kind])}"
            parts.append(
                Part(kind, words, round(100 * start / longest, 2), round(100 * time[kind] / longest, 2))
            )
            at += time[kind]
        bars.append(Bar(car, rally.overall[car].total, parts))
    return bars


def _time_spent(rally: Rally, car: Colour) -> Counter[str]:
    spent: Counter[str] = Counter()
    for stage, time in zip(rally.stages, rally.overall[car].times, strict=False):
        if time is None:
            continue
        run = stage.runs[car]
        if run.status == "retired":
            spent["penalty"] += time
            continue
        spent["tokens"] += run.tokens
        for stack in run.pile.values():
            spent[KINDS.get(stack.card, "cards")] += stack.seconds
    return spent
