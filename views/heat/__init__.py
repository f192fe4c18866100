"""How a Heat table is shown."""

from flask import Blueprint

from rules.heat.championship import Championship
from views.heat import (
    changes,
    check,
    demo,
    editor,
    entries,
    matching,
    odds,
    panels,
    questions,
    refusals,
    results,
    setup,
    show,
    turn_form,
)
from views.heat.words import TRACKS
from views.language import N_
from views.presenter import Box, Presenter

pages = Blueprint("heat", __name__)
pages.register_blueprint(check.blueprint)
pages.register_blueprint(editor.blueprint)

PRESENTER = Presenter(
    rules=Championship,
    name=N_("Heat"),
    describe=entries.describe,
    part_title=changes.race_title,
    figure=changes.figure,
    rows=results.rows,
    lines=results.lines,
    standings=results.standings,
    running=results.running,
    boxes={"": Box("Heat: Pedal to the Metal", 366013)},
    titles=tuple(TRACKS.values()),
    wording=refusals.WORDING,
    set_up=setup.FORM,
    pages=pages,
    show=show,
    panels={
        "turn": turn_form.values,
        "recheck": panels.recheck,
        "ledger": panels.ledger,
        "correct": panels.correct,
        "match": matching.sheet,
        "risk": odds.sheet,
        "legends": panels.legends,
        "top-speeds": panels.top_speeds,
        "conditions": panels.conditions,
        "legend": panels.legend,
        "result": panels.result,
        "place": panels.place,
    },
    amends={"turn": "recheck", "result": "result", "finish": "place"},
    open_to_all=("turn",),
    moments=changes.moments,
    question=questions.question,
    of_one_part=("round", "verdict"),
    draft_key=show.draft_key,
    offers=show.offers,
    in_the_strip=show.in_the_strip,
    headlines=show.headlines,
    demo=demo.race,
)
