"""Heat on paper, for one lap with no modules. A full race has two cars, so no space is ever full."""

from dataclasses import dataclass, field

HEAT = 6
#: Each track's spaces, and its corners as (the last space before the line, the limit).
TRACKS = {
    "usa": (69, [(12, 7), (33, 3), (49, 3), (57, 2)]),
    "italy": (54, [(10, 5), (19, 2), (26, 3)]),
    "france": (60, [(12, 5), (20, 2), (27, 4), (39, 3), (47, 4)]),
    "Hairpins": (26, [(8, 4), (14, 2), (21, 3)]),
    "Sweepers": (32, [(6, 6), (18, 5), (22, 4)]),
}
#: A full race takes many more taps, so it has boards of its own that are short.
BOXED, SHORT = ("usa", "italy", "france"), ("Hairpins", "Sweepers")
COOLING = {1: 3, 2: 1, 3: 0, 4: 0}
STRESS_OF_A_SPIN = {1: 1, 2: 1, 3: 2, 4: 2}
SLIPSTREAM = 2


@dataclass
class Car:
    engine: int = HEAT
    #: Taken in spins.
    stress: int = 0
    gear: int = 1
    space: int = 0
    race_line: bool = True
    place: int | None = None

    def take_corner(self, limit, speed, gear):
        """Pays for it, and says whether the car spins."""
        owed = max(0, speed - limit)
        spins = owed > self.engine
        self.engine = max(0, self.engine - owed)
        self.stress += STRESS_OF_A_SPIN[gear] if spins else 0
        return spins


@dataclass(frozen=True)
class Turn:
    gear: int
    #: The total on the cards.
    speed: int
    cooling: int = 0
    #: The card that a boost flipped.
    boost: int = 0
    adrenaline: bool = False
    slipstream: bool = False

    @property
    def whole_speed(self):
        return self.speed + self.boost + self.adrenaline


@dataclass
class Race:
    track: str
    #: By colour, in the order of the grid.
    cars: dict[str, Car] = field(default_factory=dict)

    @classmethod
    def on_the_grid(cls, track, order):
        return cls(track, {colour: Car(race_line=slot == 0) for slot, colour in enumerate(order)})

    @property
    def length(self):
        return TRACKS[self.track][0]

    @property
    def corners(self):
        return dict(enumerate(TRACKS[self.track][1], 1))

    def limit(self, corner):
        return self.corners[corner][1]

    def running_order(self):
        racing = [colour for colour, car in self.cars.items() if not car.place]
        return sorted(racing, key=lambda colour: (-self.cars[colour].space, not self.cars[colour].race_line))

    def rivals(self, colour):
        return [car for other, car in self.cars.items() if other != colour and not car.place]

    def may_slipstream(self, colour, speed):
        space = self.cars[colour].space + speed
        has_company = any(rival.space in (space, space + 1) for rival in self.rivals(colour))
        return has_company and space + SLIPSTREAM <= self.length

    def drive(self, colour, turn):
        """A turn of a full race. It gives the corners that were checked, and whether the car spun."""
        car, checked, spins = self.cars[colour], [], False
        car.engine += turn.cooling - (abs(turn.gear - car.gear) == 2) - bool(turn.boost)
        car.gear, space = turn.gear, car.space + turn.whole_speed + SLIPSTREAM * turn.slipstream
        for corner, (before_the_line, limit) in self.corners.items():
            if car.space <= before_the_line < space:
                checked.append(corner)
                if spins := car.take_corner(limit, turn.whole_speed, turn.gear):
                    car.gear, space = 1, before_the_line
                    break
        car.space = space
        car.race_line = not any(rival.space == space and rival.race_line for rival in self.rivals(colour))
        return checked, spins

    def finish(self, colour):
        self.cars[colour].place = 1 + sum(bool(car.place) for car in self.cars.values())

    def end_round(self):
        for colour in self.running_order():
            if self.cars[colour].space > self.length:
                self.finish(colour)

    def figures(self):
        """Under the names that the HTTP interface gives them."""
        return {
            colour: {"engine": car.engine, "stress": car.stress, "owes": 0, "rank": car.place}
            for colour, car in self.cars.items()
        }
