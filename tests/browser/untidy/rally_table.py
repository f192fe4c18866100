"""A rally of two or three short stages. The host moves on without waiting for a phone that is offline."""

from dataclasses import asdict, dataclass

from tests.browser.untidy.rally_driver import Driver
from tests.browser.untidy.rally_model import Run, Stage, standings
from tests.browser.untidy.rally_turns import any_corner
from tests.browser.untidy.table import NAMES, Table

#: What a marker that one phone had yet to hear of can make the app ask.
ABOUT_DIRT = ("That line through corner", "is too fast for corner", "Is this a second one?")


@dataclass
class Waiting:
    """A tap that the guest made offline."""

    kind: str
    stage: int
    is_after_finish: bool
    is_after_the_start: bool


def clock(seconds):
    return f"{seconds // 60}:{seconds % 60:02}"


class RallyTable(Table):
    edition: str

    def play(self):
        cars = self.random.sample(list(NAMES)[: (count := self.random.choice((2, 2, 3)))], count)
        self.drivers = {colour: Driver(self, colour) for colour in cars}
        self.stages = self.plan_the_stages(cars)
        plans = [{"assistance": True, "corners": self.notes(stage)} for stage in self.stages]
        self.open("rallyman", cars, edition=self.edition, stages=plans)
        self.waiting, self.guest_finished = [], set()
        for number, stage in enumerate(self.stages, 1):
            self.number, self.stage = number, stage
            self.drive_the_stage()
            self.close_the_stage()
        self.reconnect()
        self.check_the_standings()
        totals = sorted(car["total"] for car in standings(self.stages).values())
        self.check_screens(".course td > b", [clock(total) for total in totals])

    def plan_the_stages(self, cars):
        count, corners = self.random.choice((2, 2, 3)) if len(cars) == 2 else 2, 4 * self.chance(0.65)
        return [
            Stage(
                self.edition,
                [any_corner(self.random, self.edition) for _ in range(corners)],
                {colour: Run() for colour in cars},
            )
            for _ in range(count)
        ]

    @staticmethod
    def notes(stage):
        return [{name: asdict(one)[name] for name in ("inner", "outer", "shortcut")} for one in stage.corners]

    def drive_the_stage(self):
        self.tell(f"Stage {self.number}")
        most = 3 if len(self.stages) * len(self.drivers) == 4 else 2
        turns = {colour: self.random.randint(2, most) for colour in self.drivers}
        for turn in range(1, most + 1):
            for colour, driver in self.drivers.items():
                if turn <= turns[colour] and not driver.run.is_retired:
                    if driver.phone is self.guest and turn == turns[colour]:
                        self.lose_the_signal(0.35)
                    driver.take_turn(is_last=turn == turns[colour])
                    self.check_the_stage()

    def lose_the_signal(self, share):
        if self.guest.online and self.chance(share):
            self.guest.set_online(False)

    def close_the_stage(self):
        """The host sees on her own phone whether the guest's car is still out."""
        self.reconnect(self.host)
        if self.host.read(".timing"):
            if self.stage.runs["blue"].is_retired:
                self.reconnect()
            else:
                self.lose_the_signal(0.4)
                self.finish_for_the_guest()
        self.check_the_standings()
        if self.number < len(self.stages):
            self.lose_the_signal(0.4)
            self.host.tap("#view button", f"^Start stage {self.number + 1}")

    def finish_for_the_guest(self):
        if self.number in self.guest_finished and self.chance(0.4):
            self.tell("Anna ends the stage")
            self.host.visit("/host")
            self.host.tap("#view button", "^End this stage now")
        else:
            self.tell("Anna taps Finish for Bo")
            self.host.visit("?car=blue")
            if not self.host.read(finish := '[value="kind=finish&car=blue"]'):
                self.tell("None of Bo's cards has arrived, so she has no such button and waits for him")
                self.reconnect()
            if self.host.read(finish):
                self.host.tap(finish)
            if self.guest.online:
                self.guest_finished.add(self.number)
        self.host.back_to_the_table()

    def is_a_stage_behind(self, phone):
        return not phone.online and not phone.read("h1", f"^Stage {self.number} ")

    def tapped(self, phone, kind):
        """A driver remembers what still waits, to answer for it later."""
        if phone is self.guest:
            is_behind = self.is_a_stage_behind(phone)
            if not phone.online:
                is_after_finish = self.number - is_behind in self.guest_finished
                self.waiting.append(Waiting(kind, self.number, is_after_finish, is_behind))
            if kind == "finish":
                self.guest_finished.add(self.number)
        self.answer_questions(phone)

    def answer_questions(self, phone):
        asked = super().answer_questions(phone)
        words = [question.words for question in asked]
        assert len(set(words)) == len(words), "One answer should serve all the taps that waited"
        if phone is self.guest and phone.online:
            self.waiting = []
        return asked

    def answer(self, phone, question):
        if any(words in question.words for words in ABOUT_DIRT):
            phone.tap("#refusal button", "^Log it anyway")
        elif "Which stage is it for?" in question.words:
            stages = [tap.stage for tap in self.waiting if tap.is_after_finish]
            assert stages, f"Nothing was tapped after Finish, yet the phone asks {question}"
            answer = "Only the first belongs" if len(set(stages)) > 1 else "(It belongs|They all belong)"
            phone.tap("#refusal button", f"^{answer} to stage {stages[0]}")
        elif "The next stage or race had already started" in question.words:
            assert any(tap.is_after_the_start for tap in self.waiting), f"Nothing to ask: {question}"
            phone.tap("#refusal button", f"^(It belongs|They all belong) to stage {self.waiting[-1].stage}")
        elif "Another phone has just tapped for Bo" in question.words and self.waiting:
            if [tap.kind for tap in self.waiting] == ["finish"]:
                phone.tap("#refusal [data-discard]")
            else:
                phone.tap("#refusal button", f"belongs? to stage {self.waiting[0].stage}|^Log .* anyway")
        else:
            super().answer(phone, question)

    def check_the_stage(self):
        if self.all_is_sent():
            self.catch_up()
            runs = self.stage.runs
            self.check({colour: {"flats": run.flats, "tokens": run.tokens} for colour, run in runs.items()})
            state = self.server.state
            times = {colour: run.time for colour, run in runs.items() if not run.is_retired}
            logged = {colour: state["cars"][colour]["stages"][self.number - 1] for colour in times}
            self.compare("The stage's times", logged, times)
            markers = [corner.dirt for corner in self.stage.corners]
            self.compare("The dirt markers", [corner["dirt"] for corner in state["corners"]], markers)

    def check_the_standings(self):
        if self.all_is_sent():
            to_come = [None] * (len(self.stages) - self.number)
            meant = standings(self.stages[: self.number])
            self.check({colour: car | {"stages": car["stages"] + to_come} for colour, car in meant.items()})


class Rally2009(RallyTable):
    edition = "2009"


class RallyDirt(RallyTable):
    edition = "dirt"


class RallyGT(RallyTable):
    edition = "gt"
