"""The games that the app ships with."""

import app
from views.table import games

PRESENTERS = {presenter.id: presenter for presenter in games.load(app.GAMES)}
GAMES = {id: presenter.rules for id, presenter in PRESENTERS.items()}
