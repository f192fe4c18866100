"""A club's pages and its interface, under /c/CODE."""

from flask import Blueprint

from views.club import adding, exports, front, importing, keeper, members, nights, results, seasons

blueprint = Blueprint("club", __name__)
blueprint.register_blueprint(front.founding)
for part in (front, members, results, seasons, nights, adding, importing, exports, keeper):
    blueprint.register_blueprint(part.blueprint)
