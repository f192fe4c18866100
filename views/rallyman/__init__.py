"""How a rally is shown."""

from views.language import N_
from views.presenter import Presenter
from views.rallyman import panels, results, setup, show, words

RALLYMAN = Presenter(
    name=N_("Rallyman"),
    describe=words.describe,
    part_title=words.stage_title,
    figure=words.figure,
    moments=words.moments,
    caveat=words.caveat,
    question=lambda *_refused: None,
    panels={
        "amend": panels.amend,
        "corner": panels.corner,
        "dice": panels.dice,
        "missed": panels.missed,
        "tally": panels.tally,
    },
    amends={"turn": "amend", "tally": "tally"},
    open_to_all=(),
    show=show,
    rows=results.rows,
    lines=results.lines,
    to_form=setup.to_form,
    from_form=setup.from_form,
    setup=setup.values,
    setup_actions=setup.actions,
)
