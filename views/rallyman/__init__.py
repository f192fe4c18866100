"""How a rally is shown."""

from rules.rallyman.rally import Rally
from views.language import N_
from views.presenter import Box, Presenter
from views.rallyman import (
    demo,
    left_over,
    notes,
    pages,
    panels,
    questions,
    refusals,
    results,
    setup,
    show,
    splits,
    words,
)

PRESENTER = Presenter(
    rules=Rally,
    name=N_("Rallyman"),
    describe=words.describe,
    part_title=words.stage_title,
    figure=words.figure,
    rows=results.rows,
    lines=results.lines,
    standings=results.standings,
    running=results.running,
    boxes={"2009": Box("Rallyman"), "dirt": Box("Rallyman: DIRT"), "gt": Box("Rallyman: GT", 256589)},
    wording=refusals.WORDING,
    set_up=setup.FORM,
    pages=pages.blueprint,
    show=show,
    panels={
        "amend": panels.amend,
        "clear-notes": notes.notes_sheet,
        "corner": panels.corner,
        "dice": panels.dice,
        "left-over": left_over.sheet,
        "missed": panels.missed,
        "notes": notes.notes_sheet,
        "splits": splits.splits_sheet,
        "tally": panels.tally,
    },
    amends={"turn": "amend", "tally": "tally"},
    moments=words.moments,
    caveat=words.caveat,
    question=questions.question,
    of_one_part=questions.OF_ONE_STAGE,
    offers=show.offers,
    in_the_strip=show.in_the_strip,
    demo=demo.rally,
)
