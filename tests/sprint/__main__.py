"""`python -m tests.sprint` is Codriver with a third game."""

import app

app.GAMES += ("tests.sprint",)
app.main()
