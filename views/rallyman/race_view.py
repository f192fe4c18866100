"""What a phone's page shows of a rally that has started."""

from typing import cast

from rules.clock import clock
from rules.colours import Colour
from rules.rallyman.game import Rally
from views.rallyman import words
from views.rallyman.car_view import CarView
from views.rallyman.pace_notes.splits import split_now
from views.table.presenter import Offer
from views.table.viewer import ViewerAtTable
from views.words.language import _
from views.words.names import name_of


class RaceView:
    def __init__(self, me: ViewerAtTable) -> None:
        self._me, self._rally = me, cast(Rally, me.table.game)
        #: The one car that the page drives, if it has one.
        self.mine = CarView(me, me.car) if me.car else None
        self.is_driving = self.mine is not None and self.mine.is_driving

    @property
    def title(self) -> str:
        rally = self._rally
        if rally.phase == "finished":
            return _("Your times") if self._me.table.attempt else _("Final standings")
        return _("Stage %(stage)d of %(stages)d", stage=rally.stage, stages=len(rally.settings.stages))

    @property
    def detail(self) -> str:
        return self._rally.settings.title if self._rally.phase == "finished" else words.heading(self._rally)

    @property
    def is_visiting(self) -> bool:
        """Whether the page shows one car of the several that this phone scores for, or somebody else's."""
        return self.mine is not None and self._me.cars != [self.mine.car]

    @property
    def scored_cars(self) -> list[Colour]:
        """The cars that each get a row, on a phone that scores for several."""
        return [] if self.mine else [car for car in self._rally.order if car in self._me.cars]

    @property
    def shows_timing(self) -> bool:
        """A scorer's rows say all that the timing table does, if they cover every car and it has no split."""
        return len(self.scored_cars) < len(self._rally.order) or split_now(self._rally) is not None

    @property
    def may_start_next(self) -> bool:
        return self._me.organiser and self._rally.phase == "between" and bool(self._rally.next_order)


def offers(me: ViewerAtTable) -> list[Offer]:
    """Offer Finish for each of this phone's cars that had logged turns when a recent stage was closed."""
    rally = cast(Rally, me.table.game)
    runs = (
        (car, number, rally.run(car, number)) for number in range(1, rally.parts + 1)[-2:] for car in me.cars
    )
    latest = {car: (number, run) for car, number, run in runs if run.never_tapped_finish}
    return [
        Offer(
            f"cut-off-{car}-{number}",
            _(
                "%(name)s never tapped Finish in stage %(stage)d, and scores as retired.",
                name=name_of(rally, car),
                stage=number,
            ),
            _("Finish"),
            {"kind": "finish", "car": car, "stage": number},
            clock(run.time),
        )
        for car, (number, run) in latest.items()
    ]
