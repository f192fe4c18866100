"""A lap of Heat as a full race."""

from copy import deepcopy
from dataclasses import replace

from tests.browser.untidy.heat_model import COOLING, HEAT, SHORT, Race, Turn
from tests.browser.untidy.heat_table import UNDO, HeatTable
from tests.browser.untidy.table import NAMES

CONFIRM = "#confirm .primary"
#: In the log, the gear begins a sentence if a payment comes before it.
ANY_TURN = r"[Gg]ear \d"


class FullRace(HeatTable):
    def play(self):
        cars = self.random.sample(["red", "blue"], 2)
        self.race = Race.on_the_grid(self.random.choice(SHORT), cars)
        self.open("heat", cars, track=self.board(), depth="full")
        while order := self.race.running_order():
            for colour in order:
                self.interrupt(self.phone_of(colour), 0.2)
                self.take_turn(colour, self.pick_turn(colour, has_adrenaline=colour in order[1:]))
            self.race.end_round()
            if self.all_is_sent():
                self.catch_up()
                self.check(self.figures())
        self.check_the_result()

    def board(self):
        corners = [{"after": after, "limit": limit} for after, limit in self.race.corners.values()]
        size = {"spaces": self.race.length, "laps": 1, "heat": HEAT, "stress": 3}
        return {"name": self.race.track, "corners": corners, **size}

    def figures(self):
        return {
            colour: self.race.figures()[colour] | {"space": car.space, "gear": car.gear}
            for colour, car in self.race.cars.items()
        }

    def pick_turn(self, colour, has_adrenaline):
        """A driver thinks again before a spin, so that the lap does not take all night."""
        for _ in range(4):
            turn = self.any_turn(colour, has_adrenaline)
            if not deepcopy(self.race).drive(colour, turn)[1]:
                break
        return turn

    def any_turn(self, colour, has_adrenaline):
        car = self.race.cars[colour]
        shifts = (-2, -1, 0, 1, 1, 1, 2) if car.engine else (-1, 0, 1, 1)
        gear = min(4, max(1, car.gear + self.random.choice(shifts)))
        engine = car.engine - (abs(gear - car.gear) == 2)
        cooling = min(COOLING[gear], HEAT - engine)
        turn = Turn(
            gear,
            speed=sum(self.random.choice((1, 2, 3, 4, 4, 5)) for _ in range(gear)),
            cooling=cooling,
            boost=self.random.randint(1, 4) if engine + cooling and self.chance(0.2) else 0,
            adrenaline=has_adrenaline and self.chance(0.4),
        )
        return replace(turn, slipstream=self.race.may_slipstream(colour, turn.whole_speed))

    def take_turn(self, colour, turn):
        phone = self.phone_of(colour)
        corners, _spins = self.race.drive(colour, turn)
        self.tell(f"{NAMES[colour]} plays {turn}: {self.race.cars[colour]}")
        wrong = replace(turn, speed=max(0, turn.speed + self.random.choice((-3, -2, -1, 1, 2))))
        if self.chance(0.12):
            self.enter(phone, replace(wrong, slipstream=False))
            self.take_back(phone, UNDO)
        elif self.chance(0.12) and not turn.slipstream:
            self.enter(phone, wrong)
            return self.put_right(phone, colour, turn, corners)
        self.enter(phone, turn)
        return self.answer_questions(phone)

    def enter(self, phone, turn):
        # After undoing the turn that took the flag, only the server can bring the buttons back.
        if not phone.read("form.turn"):
            self.reconnect()
        if not phone.read(f"#gear-{turn.gear}:checked"):
            phone.tap(f"#gear-{turn.gear}")
        if not phone.read(f"#speed-{turn.speed}"):
            phone.tap('[href="#other-speed"]')
        phone.tap(f"#speed-{turn.speed}")
        if turn.cooling:
            self.cool(phone, turn.cooling)
        if turn.boost:
            phone.tap('[href="#boost"]')
            phone.tap(f'#boost [value="{turn.boost}"]')
        for option in ("adrenaline", "slipstream"):
            if getattr(turn, option):
                phone.tap(f"form.turn [name={option}]")
        if phone.read(f"{CONFIRM}:disabled", "^Waiting for"):
            self.reconnect()
        phone.tap(CONFIRM)

    def cool(self, phone, heat):
        """Where one is the most, the button picks it and opens no dialog."""
        phone.tap('[href="#cool"]')
        if phone.read("#cool") or heat != 1:
            phone.tap(f"#cool-{heat}")

    def put_right(self, phone, colour, turn, corners):
        """The driver rechecks the turn before the next car moves. Only playing it again moves the car."""
        self.tell(f"{NAMES[colour]} notices the wrong speed")
        self.reconnect()
        self.recheck(phone, colour, ANY_TURN, turn.speed)
        self.check_the_verdict(phone, corners)
        if self.chance(0.4):
            phone.tap("#recheck-log")
            self.settle(phone, colour)
            self.recheck(phone, colour, ANY_TURN, turn.speed)
        self.play_it_again(phone, turn.gear)
        self.leave_the_log(phone)
