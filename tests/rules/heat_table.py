from rules.heat.championship import Championship
from tests.rules.table import Table


class HeatTable(Table):
    def __init__(self, cars=("red", "blue"), depth="full", **options):
        super().__init__(Championship, cars, depth=depth, **options)

    def put(self, car="red", **shown):
        self.log("correct", car=car, **shown)

    def turn(self, car="red", gear=1, **fields):
        """Log a turn and give its fact."""
        number = self.log("turn", car=car, gear=gear, **fields)
        return self.night.current(number).fact

    def shows(self, car, *keys):
        return tuple(self.car(car)[key] for key in keys)

    def column(self, key):
        return [car[key] for car in self.state["cars"].values()]
