"""Who is asking: a phone, known by a random cookie, and perhaps the machine's owner."""

import hashlib
import hmac
import re
import secrets
from datetime import timedelta
from ipaddress import IPv6Address, ip_address, ip_network
from urllib.parse import quote, unquote

from flask import Flask, Request, Response, current_app, g, request
from flask.sessions import SessionInterface

from models.table.store import Opener

COOKIE = "phone"
# The longest that browsers keep a cookie.
KEPT = timedelta(days=400)
#: Who the phone is, what it may do, and its language.
RENEWED = (COOKIE, "owner", "unlocked", "language")


def phone() -> str:
    """The id under which this phone's seats are stored."""
    return str(g.phone)


def phone_mark() -> str:
    """Tells this phone's kept pages from those of whoever had the browser before. It opens nothing."""
    return signed(f"mark {phone()}")[:12]


def is_new() -> bool:
    return bool(g.new_phone)


def remember(name: str, value: str) -> None:
    g.setdefault("cookies", {})[name] = quote(value)


def remembered(name: str) -> str:
    return unquote(request.cookies.get(name, ""))


def zone() -> str:
    """The time zone that the phone's browser has reported. One that hides its zone gives UTC."""
    name = re.sub(r"[^\w/+-]", "", remembered("zone")[:64], flags=re.ASCII)
    return name if "/" in name and not name.startswith("Etc/") else ""


def network() -> str:
    """The sender's address. With IPv6 a household has a whole /64 to pick from."""
    try:
        address = ip_address(request.remote_addr or "")
    except ValueError:
        return request.remote_addr or ""
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


def opener(token: object = None, *request_parts: object) -> Opener:
    """A token names one request of this phone's, so that a second tap on its button opens no second table."""
    once = hashlib.sha256(repr((phone(), token, request_parts)).encode()).hexdigest() if token else None
    return Opener(once, None if is_owner() else signed(f"address {network()}"), zone() or None)


def signed(purpose: str) -> str:
    return hmac.new(current_app.config["SECRET_KEY"].encode(), purpose.encode(), "sha256").hexdigest()[:32]


def owner_key() -> str:
    """The key in the link that the terminal prints."""
    return signed("owner")


def become_owner(key: str) -> bool:
    right = hmac.compare_digest(key.encode(), owner_key().encode())
    if right:
        remember("owner", signed(f"owner {phone()}"))
    return right


def is_owner() -> bool:
    return hmac.compare_digest(remembered("owner").encode(), signed(f"owner {phone()}").encode())


def _recognise() -> None:
    token = request.cookies.get(COOKIE, "")
    g.new_phone = not re.fullmatch(r"[\w-]{32}", token, re.ASCII)
    if g.new_phone:
        token = secrets.token_urlsafe(24)
        # A manifest is fetched without cookies, and an id given to it could replace the real one.
        if request.endpoint != "static":
            remember(COOKIE, token)
    g.phone = hashlib.sha256(token.encode()).hexdigest()


def _renewed() -> dict[str, str]:
    """Each page starts their 400 days anew. A page's own requests and its files need not."""
    if request.endpoint == "static" or "HX-Request" in request.headers:
        return {}
    return {name: quote(remembered(name)) for name in RENEWED if name in request.cookies}


def _set_cookies(response: Response) -> Response:
    # A post from another site comes without this phone's cookie, and must not cost it its seats.
    if not g.get("from_another_site"):
        for name, value in (_renewed() | g.pop("cookies", {})).items():
            response.set_cookie(name, value, KEPT, httponly=True, samesite="Lax", secure=request.is_secure)
    return response


class NoSession(SessionInterface):
    """Nothing uses Flask's session, and opening one costs every request a signing key."""

    def open_session(self, app: Flask, request: Request) -> None:
        return None


def init_app(app: Flask) -> None:
    app.session_interface = NoSession()
    app.before_request(_recognise)
    app.after_request(_set_cookies)
