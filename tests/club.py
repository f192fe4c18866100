"""A device at a club, which speaks the HTTP interface."""

import re

from tests.phone import JSON, Phone

EXAMPLE = [
    ("2026-03-06", {"Anna": 1, "Bo": 2, "Cleo": 3}),
    ("2026-03-13", {"Anna": 3, "Bo": 1, "Cleo": 1}),
    ("2026-03-20", {"Anna": 2, "Bo": None}),
]


def as_places(places):
    return [{"name": name, "place": place} for name, place in places.items()]


def race(table, *order):
    """Log a whole race of Heat in one entry, and return the entry's number."""
    return table.log("result", order=order)["entry"]


def sheet(order, day="2026-03-06", title="USA"):
    rows = (f"{day},{title},{name},{place}\n" for place, name in enumerate(order.split(), 1))
    return "Date,Race,Driver,Place\n" + "".join(rows)


class Keeper:
    def __init__(self, phone, code=None):
        self.phone, self.client, self.code = phone, phone.client, code
        if code is None:
            reply = self.client.post("/clubs", json={"name": "Friday Racers"}, headers=JSON)
            assert reply.status_code == 201, reply.text
            self.code = Phone.read(reply)["code"]

    def get(self, path="", **headers):
        return self.client.get(f"/c/{self.code}{path}", headers=headers)

    def post(self, path, **body):
        return self.client.post(f"/c/{self.code}/{path}", json=body, headers=JSON)

    def do(self, path, **body):
        reply = self.post(path, **body)
        assert reply.status_code in (200, 201), reply.text
        return Phone.read(reply)

    def enter(self, places, date="2026-03-06", game="heat", **more):
        return self.do("results", date=date, game=game, places=as_places(places), **more)

    def season(self, name="2026", game="heat", **more):
        return self.do("seasons", name=name, game=game, **more)["seasons"][-1]["id"]

    def with_the_example(self):
        for day, places in EXAMPLE:
            self.enter(places, day)
        self.season(best=2, **{"from": "2026-03-06", "to": "2026-03-20"})
        return self

    def upload(self, content, query="game=heat"):
        body = content.encode() if isinstance(content, str) else content
        return self.client.post(f"/c/{self.code}/import?{query}", data=body, headers=JSON)

    def table(self, game="heat", **settings):
        body = {"game": game, "club": self.code, "settings": settings}
        reply = self.client.post("/tables", json=body, headers=JSON)
        assert reply.status_code == 201, reply.text
        return Phone(self.client, Phone.read(reply)["code"])

    def open_the_night(self, names, most=2):
        """Deal these people, open their tables, and return the tables' codes."""
        self.do("night", new=names, game="heat", most=most)
        night = re.search(r"_night=(\d+)", self.get("/night").text)[1]
        for _twice in range(2):
            form = {"_club": self.code, "_night": night, "track": "italy"}
            assert self.client.post("/heat/new", data=form).headers["Location"] == f"/c/{self.code}/night"
        return re.findall(r'href="/t/(\w+)"', self.get("/night").text)

    @property
    def night_link(self):
        return "/n/" + "".join(re.search(r'"table-code">(\w+) (\w+)', self.get("/night").text).groups())

    def undo_import(self, which=0):
        """Undo an import, counted from the latest."""
        self.do(
            "imports/undo", file=re.findall(r'name="file" value="(\d+)"', self.get("/import").text)[which]
        )

    @property
    def state(self):
        return Phone.read(self.get(**JSON))

    @property
    def members(self):
        return {member["name"]: member["id"] for member in self.state["members"]}

    @property
    def places(self):
        return [{at["name"]: at["place"] for at in result["places"]} for result in self.state["results"]]

    @property
    def standings(self):
        return [tuple(row.values()) for row in self.state["seasons"][-1]["standings"]]
