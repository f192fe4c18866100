"""What the players of both games share: the two phones, the bad Wi-Fi, the story and the comparison."""

from urllib.parse import urlsplit

from tests.browser.untidy.phone import Phone

#: Anna is the host. Clara has no phone, so Anna logs for her.
NAMES = {"red": "Anna", "blue": "Bo", "green": "Clara"}
COLOURS = {name: colour for colour, name in NAMES.items()}
#: More questions than this in a row are a loop.
MOST_QUESTIONS = 8


class Table:
    """A game's table adds `play`, and `answer` for what a phone asks."""

    def __init__(self, random, hands, story):
        self.random, self.story = random, story
        #: The latest version of the table that a phone has shown.
        self.newest = 0
        self.phones = self.host, self.guest = Phone("Anna", hands[0], self), Phone("Bo", hands[1], self)

    def chance(self, share):
        return self.random.random() < share

    def tell(self, what):
        self.story.append(what)

    def open(self, game, cars, **settings):
        """The table is set up and started over the HTTP interface. `cars` is the start order."""
        self.tell(f"{game} for {cars}, {settings}")
        self.server = self.host.hand.server.phone().open(game, **settings).join("red", NAMES["red"])
        guest = self.guest.hand.server.phone(self.server.code).join("blue", NAMES["blue"])
        if "green" in cars:
            self.server.log("join", car="green", name=NAMES["green"], no_phone=True)
        self.server.log("start", order=cars)
        self.host.sit_down(self.server)
        self.guest.sit_down(guest)

    def phone_of(self, colour):
        return self.guest if colour == "blue" else self.host

    def answer(self, phone, question):
        raise AssertionError(f"The driver has no true answer to {question}")

    def answer_questions(self, phone):
        """It gives the questions that were asked."""
        asked = []
        while phone.is_asked:
            asked.append(phone.question())
            assert len(asked) <= MOST_QUESTIONS, "The questions never end"
            self.answer(phone, asked[-1])
        return asked

    def reconnect(self, *phones):
        """All of them unless some are named, in any order."""
        phones = phones or self.phones
        for phone in self.random.sample(phones, len(phones)):
            if not phone.online:
                phone.set_online(True)
                self.answer_questions(phone)
        self.catch_up()

    def catch_up(self):
        """A tap on one phone can let the other's waiting taps through, and those in turn the first one's."""
        newest = None
        while newest != self.newest:
            newest = self.newest
            for phone in self.phones:
                if phone.online:
                    phone.wait()
                    self.answer_questions(phone)

    def all_is_sent(self):
        return all(phone.online for phone in self.phones)

    def need(self, phone, *control):
        """A button that is missing may be so because some phone is offline."""
        if not phone.read(*control):
            self.reconnect()

    def interrupt(self, phone, share=0.25):
        """Now and then the signal goes or returns, the page is reloaded, or the player looks at the log."""
        if not self.chance(share):
            return
        if not phone.online:
            self.reconnect(phone)
        elif self.chance(0.6):
            phone.set_online(False)
        elif self.chance(0.7):
            phone.reload()
        else:
            query = urlsplit(phone.page.url).query
            phone.open_the_log()
            phone.visit(f"?{query}") if query else phone.back_to_the_table()

    def take_back(self, phone, undo_button):
        """The turn that was just tapped, wherever it has got to."""
        if phone.is_asked:
            phone.question()
            phone.tap("#refusal [data-discard]")
        elif not phone.online or phone.read("body.early"):
            phone.take_back_the_waiting_tap()
        else:
            if self.chance(0.3):
                phone.set_online(False)
            phone.tap(undo_button)

    def compare(self, what, logged, meant):
        assert logged == meant, f"{what}\nThe app has {logged}\nOn paper it is {meant}"

    def check(self, meant):
        """Compare the server's figures with `meant`, which holds some of them for each car."""
        cars = self.server.state["cars"]
        logged = {colour: {name: cars[colour][name] for name in meant[colour]} for colour in meant}
        self.compare("The cars", logged, meant)

    def check_screens(self, selector, meant):
        for phone in self.phones:
            self.compare(f"{phone.name}'s screen", phone.read(selector), meant)
