"""The set-up's three choices of how much the app follows, and the one that this device made last."""

from rules.heat.settings import HeatSettings
from views.http.phone import remember, remembered
from views.words.language import N_

#: The settings that each choice stands for. A new device gets the first.
CHOICES: dict[str, dict[str, object]] = {
    "check": {"depth": "corners", "engines": False},
    "corners": {"depth": "corners", "engines": True},
    "full": {"depth": "full", "engines": True},
}
NAMES = {
    "check": N_("Check corners"),
    "corners": N_("Check corners and follow engines"),
    "full": N_("Follow every turn"),
}
COOKIE = "heat_follows"


def choice_of(settings: HeatSettings) -> str:
    return settings.depth if settings.follows_engines else "check"


def last_choice() -> str:
    choice = remembered(COOKIE)
    return choice if choice in CHOICES else next(iter(CHOICES))


def remember_choice(choice: str) -> None:
    if choice in CHOICES:
        remember(COOKIE, choice)
