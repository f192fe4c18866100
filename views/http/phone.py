"""Who sent the request: a phone, known by a random cookie, which may be the server's owner's."""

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
COOKIE_LIFETIME = timedelta(days=400)
#: The cookies whose lifetime starts again with each page.
RENEWED_COOKIES = (COOKIE, "owner", "unlocked", "language")
SCREEN_THEME = "screen_theme"


def phone() -> str:
    """The id under which this phone's seats are stored."""
    return str(g.phone)


def phone_mark() -> str:
    """An id that tells this phone's offline pages from those of the browser's last user. It is no secret."""
    return signed(f"mark {phone()}")[:12]


def is_new() -> bool:
    """Whether the request came without a valid phone cookie."""
    return bool(g.new_phone)


def remember(name: str, value: str) -> None:
    """Set a cookie in the response to this request."""
    g.setdefault("cookies", {})[name] = quote(value)


def remembered(name: str) -> str:
    """The value of a cookie in this request, or ""."""
    return unquote(request.cookies.get(name, ""))


def wants_light_screen() -> bool:
    """Whether this device's viewer has chosen light colours for big screens."""
    return remembered(SCREEN_THEME) == "light"


def zone() -> str:
    """The time zone that the phone's browser reported, or "". UTC is ignored, as it means a hidden zone."""
    name = re.sub(r"[^\w/+-]", "", remembered("zone")[:64], flags=re.ASCII)
    return name if "/" in name and not name.startswith("Etc/") else ""


def network() -> str:
    """The sender's IP address, or for IPv6 its /64 network, since a household can use any address in that."""
    try:
        address = ip_address(request.remote_addr or "")
    except ValueError:
        return request.remote_addr or ""
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


def opener(token: object = None, *request_parts: object) -> Opener:
    """The `Opener` for this request.

    A phone that sends the same `token` and `request_parts` again gets the same table, so a double tap opens
    only one. The owner has no quota.
    """
    once = hashlib.sha256(repr((phone(), token, request_parts)).encode()).hexdigest() if token else None
    return Opener(once, None if is_owner() else signed(f"address {network()}"), zone() or None)


def signed(purpose: str) -> str:
    """A signature of `purpose` with the server's secret key."""
    return hmac.new(current_app.config["SECRET_KEY"].encode(), purpose.encode(), "sha256").hexdigest()[:32]


def owner_key() -> str:
    """The key in the link that the terminal prints."""
    return signed("owner")


def become_owner(key: str) -> bool:
    """Make this phone the owner's if `key` is right, and return whether it was."""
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


def _renewed_cookies() -> dict[str, str]:
    """The cookies to set again, so that they do not expire. Static files and htmx's requests renew none."""
    if request.endpoint == "static" or "HX-Request" in request.headers:
        return {}
    return {name: quote(remembered(name)) for name in RENEWED_COOKIES if name in request.cookies}


def _set_cookies(response: Response) -> Response:
    # A post from another site comes without the phone's cookie. Setting a new one would lose its seats.
    if not g.get("from_another_site"):
        for name, value in (_renewed_cookies() | g.pop("cookies", {})).items():
            response.set_cookie(
                name, value, COOKIE_LIFETIME, httponly=True, samesite="Lax", secure=request.is_secure
            )
    return response


class NoSession(SessionInterface):
    """Turns off Flask's session, which nothing uses and which would derive a signing key on every request."""

    def open_session(self, app: Flask, request: Request) -> None:
        return None


def init_app(app: Flask) -> None:
    app.session_interface = NoSession()
    app.before_request(_recognise)
    app.after_request(_set_cookies)
