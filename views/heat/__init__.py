"""How a Heat table is shown."""

from views.heat.presenter import HeatPresenter

PRESENTER = HeatPresenter()
