"""The service worker, and the page that it shows with no signal. Neither holds anything about a person."""

import hashlib
import json

from flask import Blueprint, Response, render_template

from views.http.assets import asset_text, asset_url, release

blueprint = Blueprint("offline", __name__)


@blueprint.get("/offline")
def page() -> str:
    return render_template("site/offline.html")


@blueprint.get("/worker.js")
def worker() -> Response:
    """The service worker's script, served from the root so that it controls every page.

    A browser replaces the worker when any byte of it changes, so it ends with a hash of what it caches.
    """
    version = hashlib.sha256(f"{release()} {page()}".encode()).hexdigest()[:8]
    constants = {"OWN": f"worker {version}", "FONT": asset_url("vendor/inter-latin.woff2")}
    script = asset_text("js/worker.js") + "\n"
    script += "".join(f"const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    return Response(script, mimetype="text/javascript")
