"""How a rally is shown."""

from views.language import N_
from views.presenter import Presenter, for_a_car
from views.rallyman import panels, results, setup, show, words

RALLYMAN = Presenter(
    name=N_("Rallyman"),
    describe=words.describe,
    panels={
        "amend": panels.amend,
        "corner": panels.corner,
        "dice": panels.dice,
        "missed": for_a_car,
        "tally": panels.tally,
    },
    amends={"turn": "amend", "tally": "tally"},
    show=show,
    rows=results.rows,
    lines=results.lines,
    to_form=setup.to_form,
    from_form=setup.from_form,
    setup=setup.values,
)
