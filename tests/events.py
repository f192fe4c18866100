"""A device at a club's event, which speaks the HTTP interface."""

from tests.club import as_places
from tests.phone import JSON, Phone

EIGHT = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


class AtEvent:
    def __init__(self, phone, path, key=None):
        self.client, self.path, self.key = phone.client, path, key

    @classmethod
    def made_by(cls, keeper, **body):
        made = keeper.do("events", **body)
        return cls(keeper.phone, f"/c/{keeper.code}/events/{made['id']}", made["key"])

    @classmethod
    def tournament(cls, keeper, names=EIGHT, **plan):
        plan = {"name": "Cup", "game": "heat", "rounds": 2, "table_size": 4, "cuts": [3], **plan}
        event = cls.made_by(keeper, kind="tournament", **plan)
        if names:
            event.do("entrants", names=names)
        return event

    @classmethod
    def rally(cls, keeper, closes="2199-01-01", **settings):
        return cls.made_by(
            keeper, kind="rally", name="Week 1", closes=closes, settings={"stages": 2, **settings}
        )

    def on(self, phone):
        """The same event on another phone, which has the key."""
        return AtEvent(phone, self.path, self.key)

    def get(self, path="", **headers):
        return self.client.get(f"{self.path}{path}", headers=headers)

    def post(self, path, **body):
        return self.client.post(f"{self.path}/{path}".rstrip("/"), json=body, headers=JSON)

    def do(self, path, **body):
        reply = self.post(path, **body)
        assert reply.status_code == 200, reply.text
        return Phone.read(reply)

    def refusal(self, path, **body):
        reply = self.post(path, **body)
        return reply.status_code, Phone.read(reply).get("message")

    @property
    def state(self):
        return Phone.read(self.get(**JSON))

    @property
    def tables(self):
        return [table["names"] for table in self.state["rounds"][-1]["tables"]]

    @property
    def ranks(self):
        return {row["name"]: row["rank"] for row in self.state["standings"]}

    @property
    def times(self):
        return [(row["name"], row["rank"], row["seconds"]) for row in self.state["standings"]]

    def id_of(self, name):
        return next(one["id"] for one in self.state["entrants"] if one["name"] == name)

    def check_in(self, name):
        self.do("check-in", name=name, key=self.key)
        return self

    def result(self, number, table, order):
        return self.do(f"rounds/{number}/tables/{table}", places=in_order(order))

    def finish_round(self, key=None):
        """Give every table of the latest round a result, by default in the order of the alphabet."""
        rounds = self.state["rounds"]
        for table in rounds[-1]["tables"]:
            self.result(len(rounds), table["number"], sorted(table["names"], key=key))

    def drive(self, name, *times):
        """Start or go on with someone's rally, and drive a stage for each time. None is a retirement."""
        state = self.do("drive", name=name, key=self.key)
        table = Phone(self.client, state["code"])
        table.colour = state["you"]["cars"][0]
        for time in times:
            if table.state["phase"] == "between":
                table.log("start")
            table.log("retire") if time is None else table.log("tally", time=time)
        return table


def in_order(names):
    return as_places({name: place for place, name in enumerate(names, 1)})
