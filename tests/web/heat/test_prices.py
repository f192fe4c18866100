from random import Random

import pytest

from rules.heat.actions import TurnFields
from rules.log import Author
from tests.rules.heat.test_properties import grid, some_turn
from views.heat.turn_form import Trials


@pytest.mark.parametrize("seed", range(10))
def test_each_price_on_the_grid_is_what_that_speed_would_log(seed):
    random = Random(seed)
    table, cars = grid(random, modules=True)
    while table.state["phase"] == "racing":
        turn = some_turn(random, table, cars, modules=True) | {"car": table.state["next"], "paid": None}
        fields = TurnFields(
            **{name: value for name, value in turn.items() if name in TurnFields.model_fields}
        )
        for speed, _, price in Trials(table.game.race, turn["car"], fields).prices():
            fact = table.game_log.decide(table.game_log.parse(turn | {"speed": speed}), Author()).fact
            assert price == ("spin" if fact.spun_at else f"pay {fact.paid}" if fact.paid else "free")
        table.log(**turn)
