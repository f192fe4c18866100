"""How a Heat table is shown."""

from views.heat import panels, results, setup, show, turn_form, words
from views.language import N_
from views.presenter import Presenter

HEAT = Presenter(
    name=N_("Heat"),
    describe=words.describe,
    panels={
        "turn": turn_form.values,
        "recheck": panels.recheck,
        "ledger": panels.ledger,
        "correct": panels.correct,
        "match": panels.match,
        "conditions": panels.conditions,
        "legend": panels.for_a_steward,
        "result": panels.for_a_steward,
    },
    amends={"turn": "recheck"},
    show=show,
    rows=results.rows,
    lines=results.lines,
    to_form=setup.to_form,
    from_form=setup.from_form,
    setup=setup.values,
)
