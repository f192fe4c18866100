"""A phone that speaks the HTTP interface, through Flask's test client or to a real server."""

import httpx

from tests.rules.table import NAMES

JSON = {"Accept": "application/json"}


class Phone:
    def __init__(self, client, code=None):
        self.client, self.code, self.colour = client, code, None

    @classmethod
    def at(cls, url, code=None):
        return cls(httpx.Client(base_url=url, trust_env=False, timeout=20, verify=False), code)

    @staticmethod
    def read(response):
        return response.json() if callable(response.json) else response.json

    def open(self, game="rallyman", **settings):
        response = self.client.post("/tables", json={"game": game, "settings": settings}, headers=JSON)
        assert response.status_code == 201, response.text
        self.code = self.read(response)["code"]
        return self

    def post(self, path, **body):
        return self.client.post(f"/t/{self.code}/{path}", json=body, headers=JSON)

    def send(self, kind, **fields):
        mine = (
            {"car": self.colour}
            if self.colour and kind in ("turn", "finish", "tally", "retire", "leave")
            else {}
        )
        return self.post("actions", kind=kind, **(mine | fields))

    def log(self, kind, **fields):
        response = self.send(kind, **fields)
        assert response.status_code == 200, response.text
        return self.read(response)

    def refusal(self, kind, **fields):
        response = self.send(kind, **fields)
        return response.status_code, self.read(response).get("error")

    def join(self, colour, name=None):
        self.log("join", car=colour, name=name or NAMES[colour])
        self.colour = colour
        return self

    def page(self, path="", **headers):
        return self.client.get(f"/t/{self.code}{path}", headers=headers)

    @property
    def state(self):
        return self.read(self.page(**JSON))

    @property
    def car(self):
        return self.state["cars"][self.colour]
