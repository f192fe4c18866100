from rules.heat.board.track import boxed_tracks
from rules.heat.game import Championship
from rules.heat.seasons import PRINTED
from tests.rules.table import Table

WHOLE_TRACKS = [track_id for track_id, track in boxed_tracks().items() if not track.corners_only]
#: Each printed race, as "1961.1".
EVENTS = [f"{year}.{at}" for year, races in PRINTED.items() for at in range(1, len(races) + 1)]


class HeatTable(Table):
    def __init__(self, cars=("red", "blue"), depth="full", **options):
        super().__init__(Championship, cars, depth=depth, **options)

    @classmethod
    def at_event(cls, event, cars=("red", "blue"), legends=(), own=(), **options):
        """That race of its season, on the grid. The ones before it are tapped by hand."""
        year, number = event.split(".")
        table = cls(cars, start=False, season=year, **options)
        for colour in legends:
            table.log("legend", car=colour)
        for _ in range(int(number) - 1):
            table.log("result", order=cars[:1])
        table.log("start", order=[*cars, *legends], settings=dict(own))
        return table

    def put(self, car="red", **shown):
        self.log("correct", car=car, **shown)

    def turn(self, car="red", gear=1, **fields):
        """Log a turn and give its fact."""
        number = self.log("turn", car=car, gear=gear, **fields)
        return self.game_log.current(number).fact

    def shows(self, car, *fields):
        return tuple(self.car(car)[field] for field in fields)

    def column(self, field):
        return [car[field] for car in self.state["cars"].values()]
