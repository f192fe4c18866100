"""An event's pages and its interface, under /c/CODE/events."""

from flask import Blueprint
from flask.blueprints import BlueprintSetupState

from views.club.events import big_screen, pages, people, rounds, setup, sharing, words

blueprint = Blueprint("events", __name__)
blueprint.register_blueprint(setup.without_a_club)
for part in (setup, pages, people, rounds, big_screen, sharing):
    blueprint.register_blueprint(part.blueprint)


@blueprint.record_once
def _give_templates_the_words(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(event_words=words)
