"""How a rally is shown. Start at presenter.py, which names the module for each job."""

from views.rallyman.presenter import RallyPresenter

PRESENTER = RallyPresenter()
