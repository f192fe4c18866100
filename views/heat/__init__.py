"""How a Heat table is shown."""

from views.heat import changes, panels, questions, results, setup, show, turn_form, words
from views.language import N_
from views.presenter import Presenter

HEAT = Presenter(
    name=N_("Heat"),
    describe=words.describe,
    part_title=changes.race_title,
    figure=changes.figure,
    moments=changes.moments,
    caveat=lambda *_entry: "",
    question=questions.question,
    panels={
        "turn": turn_form.values,
        "recheck": panels.recheck,
        "ledger": panels.ledger,
        "correct": panels.correct,
        "match": panels.match,
        "conditions": panels.conditions,
        "legend": panels.for_a_steward,
        "result": panels.result,
        "place": panels.place,
    },
    amends={"turn": "recheck", "result": "result", "finish": "place"},
    open_to_all=("turn",),
    show=show,
    rows=results.rows,
    lines=results.lines,
    to_form=setup.to_form,
    from_form=setup.from_form,
    setup=setup.values,
    setup_actions=setup.actions,
)
