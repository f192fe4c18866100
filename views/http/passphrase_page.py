"""The page that asks for the server's passphrase, and the route that takes the answer."""

import re

from flask import Blueprint, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from rules.fields import parse
from rules.refusal import Refusal
from views.http import passphrase
from views.http.form_errors import FormError
from views.http.request_body import read_body

blueprint = Blueprint("unlock", __name__)


class Unlock(BaseModel):
    passphrase: str = ""


def page(then: str, refusal: Refusal | None = None) -> ResponseReturnValue:
    """The page that asks for the passphrase. `then` is the path to go on to afterwards."""
    fault = FormError(refusal)
    return render_template("site/unlock.html", then=then, fault=fault), fault.status


def _on_this_site(path: str) -> str:
    """`path` if it is a path on this site, or else "/", so that a link cannot redirect anyone elsewhere."""
    return path if re.fullmatch(r"/[\w?][\w/.?&=%+,:#~*-]*", path, re.ASCII) else "/"


@blueprint.get("/unlock")
def ask() -> ResponseReturnValue:
    then = _on_this_site(request.args.get("then", ""))
    return page(then) if passphrase.is_locked_out() else redirect(then)


@blueprint.post("/unlock")
def give() -> ResponseReturnValue:
    try:
        passphrase.give(parse(Unlock, read_body()).passphrase)
    except Refusal as refusal:
        if "_then" not in request.form:
            raise
        return page(request.form["_then"], refusal)
    if "_then" in request.form:
        return redirect(_on_this_site(request.form["_then"]), 303)
    return jsonify(unlocked=True)
