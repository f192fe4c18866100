"""One car's driver in a rally: finding the right page, logging turns, and putting mistakes right."""

from dataclasses import replace

from tests.browser.untidy.rally_draft import Draft, chips_of
from tests.browser.untidy.rally_model import FLATS_TO_RETIRE, Turn
from tests.browser.untidy.rally_turns import any_gear, any_turn, mistaken
from tests.browser.untidy.table import NAMES


class Driver:
    def __init__(self, table, colour):
        self.table, self.colour, self.name = table, colour, NAMES[colour]
        self.phone, self.random, self.chance = table.phone_of(colour), table.random, table.chance
        self.draft = Draft(table, self.phone, colour, table.edition)
        self.row = f"#score-{colour}"

    @property
    def run(self):
        return self.table.stage.runs[self.colour]

    def has_own_page_open(self):
        return bool(self.phone.read(f".dashboard.{self.colour}"))

    def has_several_cars(self):
        return self.phone is self.table.host and "green" in self.table.drivers

    def open_own_page(self):
        if not self.has_own_page_open():
            self.open_a_page_with_cards()
            self.table.reconnect(self.phone)
            self.phone.follow(f"{self.row} a.who")

    def open_a_page_with_cards(self):
        """The car's own, or else the scorer's rows."""
        if not (self.has_own_page_open() or self.phone.read(self.row)):
            self.table.reconnect(self.phone)
            self.phone.back_to_the_table()

    def show_the_pad(self, wanted):
        if bool(self.phone.read("#dice")) != wanted:
            self.table.reconnect(self.phone)
            self.phone.follow("#view a", "^Tap dice$" if wanted else "^Cards$")

    def take_turn(self, is_last):
        self.table.interrupt(self.phone, 0.2)
        if self.table.is_a_stage_behind(self.phone):
            if not is_last and self.phone.read(".cards") and self.chance(0.8):
                return self.tap_a_card_on_the_old_page()
            self.table.reconnect(self.phone)
        self.open_a_page_with_cards()
        self.draft.must_show(None)
        self.see_to_the_tyres()
        finishes_first = is_last and self.run.card_seconds and self.chance(0.35)
        by_dice = not finishes_first and self.chance(0.7 if self.phone.read("#dice") else 0.2)
        turn = any_turn(self.random, self.table.stage, self.colour, by_dice)
        self.table.stage.drive(self.colour, turn)
        self.table.tell(f"{self.name} drives {turn}: {self.run}")
        finishes_first = finishes_first and not (turn.crash or self.run.is_retired)
        if chips_of(turn, self.table.edition) or turn.crash or finishes_first:
            self.open_own_page()
        self.show_the_pad(by_dice)
        self.log(turn, finishes_first)
        if is_last and not (finishes_first or self.run.is_retired):
            self.finish()
        return None

    def tap_a_card_on_the_old_page(self):
        turn = Turn(any_gear(self.random, self.table.stage, self.run))
        self.table.stage.drive(self.colour, turn)
        self.table.tell(f"{self.name} drives {turn}, with the last stage still on the phone")
        self.draft.log(turn)
        self.table.tapped(self.phone, "card")

    def see_to_the_tyres(self):
        run, phone = self.run, self.phone
        if run.flats and run.has_spare and run.gear <= 1 and self.chance(0.7):
            run.fit_the_spare()
            self.table.tell(f"{self.name} fits the spare")
            button = f'[value="kind=spare&car={self.colour}"]'
            self.table.need(phone, button)
            phone.tap(button)
            self.table.tapped(phone, "card")
        elif self.table.edition != "gt" and run.flats < FLATS_TO_RETIRE - 1 and self.chance(0.12):
            run.flats += 1
            self.table.tell(f"{self.name} gets a flat")
            self.open_own_page()
            phone.tap('[href="#flat"]')
            phone.tap("#flat button", "^In the turn I am driving now")
            self.table.tapped(phone, "flat")

    def log(self, turn, finishes_first):
        if not turn.crash and self.chance(0.35):
            self.make_a_mistake(turn)
        if turn.attack and not (turn.dice or finishes_first or self.run.is_retired) and self.chance(0.2):
            return self.log_and_add_the_attack(turn)
        self.draft.make(turn)
        if finishes_first:
            self.finish()
        if not (turn.crash or self.draft.is_left_over()):
            self.look_away(turn, may_use_the_row=not finishes_first)
            self.draft.must_show(turn)
        if finishes_first and self.draft.is_left_over():
            self.draft.log_what_is_left_over(turn)
        else:
            self.draft.log(turn)
        self.table.tapped(self.phone, "card")
        if self.phone.online and self.chance(0.1):
            self.undo_and_put_back(turn)
        return None

    def make_a_mistake(self, turn):
        """It is noticed before the card, or just after."""
        wrong = mistaken(self.random, turn, self.table.edition)
        self.table.tell(f"{self.name} taps in {wrong} by mistake")
        if chips_of(wrong, self.table.edition):
            self.open_own_page()
        self.draft.make(wrong)
        self.draft.must_show(wrong)
        if self.chance(0.7):
            self.draft.log(wrong)
            self.table.take_back(self.phone, self.undo_button())
            # The old view lacks buttons that the undone turn took away.
            self.table.need(self.phone, f"#dice, #cards-{self.colour}")
            self.draft.must_show(wrong)

    def undo_button(self):
        return f'{self.row if self.phone.read(self.row) else "#strip"} [value^="kind=undo"]'

    def undo_and_put_back(self, turn):
        self.table.tell(f"{self.name} taps Undo by mistake")
        self.phone.tap(self.undo_button())
        self.draft.must_show(turn)
        self.phone.tap("#notices button", "^Put back$")
        self.draft.must_show(None)

    def log_and_add_the_attack(self, turn):
        self.table.tell(f"{self.name} forgets the attack until after the card")
        self.draft.make(replace(turn, attack=0))
        self.draft.log(turn)
        self.table.tapped(self.phone, "card")
        self.table.reconnect(self.phone)
        self.phone.tap('[href="#attack"]')
        self.phone.tap("#attack .instead input")
        self.phone.tap("#attack .latest button", f"^{turn.attack}$")

    def look_away(self, turn, may_use_the_row):
        """Between the chips and the card."""
        self.table.interrupt(self.phone, 0.2)
        if self.phone.online and self.has_several_cars() and self.has_own_page_open():
            if may_use_the_row and self.chance(0.5):
                self.phone.back_to_the_table()
        elif self.phone.online and turn.dice and self.chance(0.2):
            self.show_the_pad(False)

    def finish(self):
        self.table.tell(f"{self.name} is home")
        if self.phone is self.table.guest and self.chance(0.3):
            return
        self.phone.tap(f'[value="kind=finish&car={self.colour}"]')
        self.table.tapped(self.phone, "finish")
