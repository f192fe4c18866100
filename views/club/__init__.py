"""A club's pages and its interface, under /c/CODE."""

from flask import Blueprint

from views.club import (
    adding,
    door,
    exports,
    front,
    importing,
    keeper,
    members,
    nights,
    results,
    screen,
    seasons,
)

blueprint = Blueprint("club", __name__)
blueprint.register_blueprint(front.founding)
for part in (front, members, results, seasons, nights, door, screen, adding, importing, exports, keeper):
    blueprint.register_blueprint(part.blueprint)
