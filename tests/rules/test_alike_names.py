"""A name that looks like a seated driver's is asked about, in every game."""

import pytest

from rules.heat.game import Championship
from rules.rallyman.game import Rally
from rules.refusal import Stale
from tests.rules.table import Table


@pytest.fixture(params=[Rally, Championship])
def table(request):
    return Table(request.param, cars=(), start=False)


@pytest.mark.parametrize(
    ("seated", "typed"),
    [("Søren", "Soren"), ("Soeren", "søren"), ("Éloïse", "Eloise"), ("Anne-Marie", "anne marie")],
)
def test_a_name_that_looks_like_a_seated_one_is_asked_about(table, seated, typed):
    table.log("join", car="red", name=seated)
    assert table.refuses("join", car="blue", name=typed, namesake=False) == ("stale", "name_taken")
    table.log("join", car="blue", name=typed, namesake=True)
    assert [table.game.name(car) for car in ("red", "blue")] == [seated, typed]


def test_another_name_is_not_asked_about(table):
    table.log("join", car="red", name="Søren")
    table.log("join", car="blue", name="Karen", namesake=False)
    assert list(table.game.drivers) == ["red", "blue"]


def test_the_question_names_the_driver_who_is_spelt_the_same(table):
    table.log("join", car="red", name="Anna")
    table.log("join", car="blue", name="Ana")
    with pytest.raises(Stale) as asked:
        table.log("join", car="green", name="ana", namesake=False)
    assert asked.value.objection.figures == {"name": "Ana"}


def test_names_that_read_the_same_are_told_apart_by_colour(table):
    table.log("join", car="red", name="O'Neil")
    table.log("join", car="blue", name="O’Neil")
    assert table.game.name("red") == "O'Neil (red)"
