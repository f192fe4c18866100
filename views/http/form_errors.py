"""Showing a refusal in the form that caused it."""

from dataclasses import dataclass

from rules.refusal import Refusal
from views.words.refusals import explain_all

#: The HTTP status for each `Refusal.error`.
STATUS = {
    "invalid": 422,
    "against_rules": 409,
    "stale": 409,
    "not_yet": 409,
    "damaged": 409,
    "forbidden": 403,
    "not_found": 404,
    "too_large": 413,
    "slow_down": 429,
    "unavailable": 503,
    "server_error": 500,
}


@dataclass
class FormError:
    """A refusal for a form to show once: by its field if the form has that field, or else by its button."""

    refusal: Refusal | None = None
    shown: bool = False

    @property
    def status(self) -> int:
        return STATUS[self.refusal.error] if self.refusal else 200

    def at(self, field: str | None = None) -> str:
        """The refusal's message if it is about `field` and has not been shown yet, or else "".

        With no `field`, any message that has not been shown is returned.
        """
        if self.refusal is None or self.shown:
            return ""
        if field is not None and not f"{self.refusal.field}.".startswith(f"{field}."):
            return ""
        self.shown = True
        return " ".join(explain_all(self.refusal))
