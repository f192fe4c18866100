"""How a rally is shown."""

from views.rallyman.presenter import RallyPresenter

PRESENTER = RallyPresenter()
