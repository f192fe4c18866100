"""A lap of Heat with corners only."""

import re
from copy import copy
from dataclasses import dataclass

from tests.browser.untidy.heat_model import BOXED, HEAT, Car, Race
from tests.browser.untidy.heat_table import UNDO, HeatTable
from tests.browser.untidy.table import COLOURS, NAMES


@dataclass
class Slip:
    """A corner that was logged at a wrong speed, and has yet to be rechecked."""

    corner: int
    speed: int
    #: The car spun on paper or in the app. Settling moves only heat, so it cannot put that right.
    has_a_spin: bool


class CornersOnly(HeatTable):
    def play(self):
        cars = self.random.sample(list(NAMES)[: (count := self.random.choice((2, 2, 3)))], count)
        self.race = Race.on_the_grid(self.random.choice(BOXED), cars)
        self.open("heat", cars, track=self.race.track, laps=1)
        self.slips = {colour: [] for colour in cars}
        #: Each car as it would be if its slips were true.
        self.as_logged = {colour: Car() for colour in cars}
        #: By car and corner, for when a phone asks.
        self.gears = {}
        for corner in self.race.corners:
            for colour in cars:
                self.interrupt(self.phone_of(colour))
                self.use_the_engine(colour)
                self.take_corner(colour, corner)
                if self.chance(0.2):
                    self.put_right(colour)
                self.check_if_all_is_in()
        for colour in self.random.sample(cars, count):
            self.put_right(colour)
            self.interrupt(self.phone_of(colour), 0.5)
            self.race.finish(colour)
            self.tell(f"{NAMES[colour]} finishes")
            self.log(colour, ".cockpit button", "^Finish$")
        self.check_the_result()

    def check_if_all_is_in(self):
        if self.all_is_sent() and not any(self.slips.values()):
            self.check(self.race.figures())

    def page_of(self, colour):
        """The host has a tab for each of her cars, which needs a connection."""
        phone = self.phone_of(colour)
        if not phone.read(f".cockpit .who.{colour}"):
            self.reconnect(phone)
            phone.follow(f".car-chips .{colour}")
        return phone

    def log(self, colour, *button):
        phone = self.page_of(colour)
        phone.tap(*button)
        self.answer_questions(phone)

    def use_the_engine(self, colour):
        car = self.race.cars[colour]
        changes = {f"Cool \\+{heat}": heat for heat in (1, 2, 3)} | {"Boost": -1, "Shift 2": -1}
        button = self.random.choice(list(changes))
        if not (0 <= car.engine + changes[button] <= HEAT and self.chance(0.7)):
            return
        if not 0 <= self.as_logged[colour].engine + changes[button] <= HEAT:
            self.put_right(colour)
        for each in (car, self.as_logged[colour]):
            each.engine += changes[button]
        self.tell(f"{NAMES[colour]}'s engine changes by {changes[button]}, to {car.engine}")
        self.log(colour, ".cockpit button", f"^{button}")

    def take_corner(self, colour, corner):
        car, limit = self.race.cars[colour], self.race.limit(corner)
        speed = limit + self.random.choice((0, 1, 1, 2, 2, 3, 4))
        gear = self.gears[colour, corner] = self.random.randint(1, 4)
        wrong = max(1, speed + self.random.choice((-3, -2, -1, -1, 1, 2)))
        logged = wrong if self.chance(0.3) else speed
        spins = copy(car).take_corner(limit, speed, gear)
        # A spin makes a driver count the engine, and so notice an earlier slip.
        if copy(self.as_logged[colour]).take_corner(limit, logged, gear) or (spins and logged == speed):
            self.put_right(colour)
        car.take_corner(limit, speed, gear)
        self.tell(f"{NAMES[colour]} takes corner {corner} at {speed} in gear {gear}: engine {car.engine}")
        phone = self.page_of(colour)
        if self.chance(0.2):
            self.tap_corner(phone, corner, wrong)
            self.take_back(phone, UNDO)
        self.tap_corner(phone, corner, logged)
        self.answer_questions(phone)
        spins_as_logged = self.as_logged[colour].take_corner(limit, logged, gear)
        if logged != speed:
            self.slips[colour].append(Slip(corner, speed, spins or spins_as_logged))

    def tap_corner(self, phone, corner, speed):
        phone.tap(f"#corner-{corner}")
        if not phone.read(f"#speed-{speed}"):
            phone.tap('[href="#other-speed"]')
        phone.tap(f"#speed-{speed}")

    def put_right(self, colour):
        """Recheck the car's slips, on its own phone or the host's."""
        if not (slips := self.slips[colour]):
            return
        self.tell(f"{NAMES[colour]} notices {slips}")
        phone = self.host if self.chance(0.3) else self.phone_of(colour)
        self.reconnect()
        for slip in slips:
            self.recheck_corner(phone, colour, slip, plays_it=slip.has_a_spin or self.chance(0.4))
        self.settle(phone, colour)
        if self.chance(0.3):
            self.tell("Just to be sure, the same recheck is made again")
            self.recheck_corner(phone, colour, self.random.choice(slips), plays_it=True)
            self.leave_the_log(phone)
        self.slips[colour], self.as_logged[colour] = [], copy(self.race.cars[colour])
        self.catch_up()

    def recheck_corner(self, phone, colour, slip, plays_it):
        limit = self.race.limit(slip.corner)
        # A payment does not name its corner, so it is known only by a limit that no other corner has.
        is_the_only_one = [self.race.limit(corner) for corner in self.race.corners].count(limit) == 1
        as_a_payment = f"limit {limit}\\." if is_the_only_one else None
        self.recheck(phone, colour, f"limit {limit} at corner {slip.corner}\\b", slip.speed, as_a_payment)
        if plays_it:
            self.play_it_again(phone, self.gears[colour, slip.corner])
        else:
            phone.tap("#recheck-log")

    def answer(self, phone, question):
        colour = COLOURS[question.tap.partition(":")[0]]
        if "You spun!" in question.words:
            gear = self.gears[colour, int(re.search(r"corner (\d+)", question.tap)[1])]
            phone.tap("#refusal button", f"^Gear {gear}")
        elif "Where did this one come?" in question.words:
            place = self.race.cars[colour].place
            beaten = [f"Ahead of {NAMES[c]}" for c, car in self.race.cars.items() if (car.place or 0) > place]
            phone.tap("#refusal button", "|".join([*beaten, "Behind them"]))
        else:
            super().answer(phone, question)
