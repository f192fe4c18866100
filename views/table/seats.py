"""The routes that add nothing to a table's log: hosts, car requests, the lock, the address, Play again."""

from flask import Response, redirect, render_template
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from models.club.tables import play_again
from models.table import seating
from models.table.store import store
from rules.colours import Colour
from rules.fields import parse
from rules.refusal import Invalid
from views.http import qr
from views.http.address import addresses, join_url
from views.http.phone import opener, phone
from views.http.request_body import read_body, wants_fragment
from views.table import live, replies
from views.table.viewer import Viewer

blueprint = replies.table_routes("seats")


class Claim(BaseModel):
    car: Colour | None = None


class Answer(BaseModel):
    tag: str
    approve: bool


class Lock(BaseModel):
    locked: bool


@blueprint.get("/host/<key>")
def become_host(code: str, key: str) -> ResponseReturnValue:
    store().change(code, lambda table: seating.make_host(table, phone(), key))
    return redirect(f"/t/{code}")


@blueprint.get("/host-phone")
def host_phone(code: str) -> str:
    table = store().load(code)
    table.require(phone(), "host")
    return render_template("dialogs/host_phone.html", **live.viewer_values(table, Viewer.asking()))


@blueprint.get("/host-qr.svg")
def host_qr_code(code: str) -> Response:
    table = store().load(code)
    table.require(phone(), "host")
    return Response(qr.as_svg(f"{join_url(table)}/host/{table.host_key}"), mimetype="image/svg+xml")


@blueprint.post("/claim")
def claim(code: str) -> ResponseReturnValue:
    car = parse(Claim, read_body()).car
    return replies.changed(store().change(code, lambda table: seating.ask_for_car(table, phone(), car)))


@blueprint.post("/answer")
def answer(code: str) -> ResponseReturnValue:
    given = parse(Answer, read_body())
    return replies.changed(
        store().change(code, lambda t: seating.answer(t, phone(), given.tag, given.approve))
    )


@blueprint.post("/lock")
def lock(code: str) -> ResponseReturnValue:
    locked = parse(Lock, read_body()).locked
    return replies.changed(store().change(code, lambda table: seating.lock(table, phone(), locked)))


@blueprint.post("/address")
def address(code: str) -> ResponseReturnValue:
    ip = read_body().get("address")
    if ip not in [known.ip for known in addresses()]:
        raise Invalid("address_unknown", "address")
    return replies.changed(store().change(code, lambda table: seating.pick_address(table, phone(), str(ip))))


@blueprint.post("/again")
def again(code: str) -> ResponseReturnValue:
    """Open the next table, for "Play again".

    An earlier release queued this as a tap, and one may still be waiting on a phone. Such a tap is confirmed
    but opens nothing, since nobody may be asking for a table any more.
    """
    if wants_fragment():
        return replies.changed(store().load(code))
    table = play_again(code, phone(), opener())
    return replies.created(store().load(str(table.next_code)))
