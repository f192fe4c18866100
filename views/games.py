"""Each game's presenter, by the game's id."""

from views.heat import HEAT
from views.presenter import Presenter
from views.rallyman import RALLYMAN

PRESENTERS: dict[str, Presenter] = {"rallyman": RALLYMAN, "heat": HEAT}
