"""A club's pages and its interface, under /c/CODE."""

from flask import Blueprint
from flask.blueprints import BlueprintSetupState

from views.club import (
    access,
    add_table,
    big_screen,
    events,
    exports,
    front_page,
    import_page,
    import_words,
    keeper,
    members,
    night_page,
    results,
    seasons,
    words,
)

blueprint = Blueprint("club", __name__)
blueprint.register_blueprint(front_page.founding)
for part in (
    front_page,
    members,
    results,
    seasons,
    night_page,
    access,
    big_screen,
    add_table,
    import_page,
    exports,
    keeper,
    events,
):
    blueprint.register_blueprint(part.blueprint)


@blueprint.record_once
def _give_templates_the_words(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(club_words=words, import_words=import_words)
