"""The edition, tyres, road and house rules that the odds and the best line are worked out for."""

from functools import cached_property
from typing import Any, ClassVar, TypeVar

from rules.fields import Input, parse
from rules.rallyman.driving.odds import Odds
from rules.rallyman.editions import Kit, Surface, Tyres, Weather
from rules.rallyman.game import Rally
from rules.rallyman.settings import RallySettings
from rules.rallyman.settings_input import (
    EXTRA_FACES,
    FACES,
    EditionSent,
    ExtraFaces,
    Faces,
)
from rules.refusal import Refusal
from views.http.form_errors import FormError
from views.http.request_body import Form, read_form


class Conditions(Input):
    """The input that decides which dice an undamaged car has."""

    #: The fields that are a table's settings too.
    HOUSE_RULES: ClassVar[tuple[str, ...]] = ("faces", "extra_faces")

    edition: EditionSent = "2009"
    tyres: Tyres = "asphalt"
    surface: Surface | None = None
    weather: Weather = "dry"
    faces: Faces = FACES
    extra_faces: ExtraFaces = EXTRA_FACES

    @cached_property
    def settings(self) -> RallySettings:
        return Rally.set_up({"edition": self.edition, **self.house_rules}, Rally.rulebook)

    @property
    def house_rules(self) -> dict[str, Any]:
        return self.model_dump(include=set(self.HOUSE_RULES), exclude_unset=True)

    @property
    def surface_or_weather(self) -> Surface | Weather:
        return self.weather if self.settings.has("weather") else self.surface or self.settings.box.surfaces[0]

    @property
    def kit(self) -> Kit:
        box = self.settings.box
        return self.settings.kit(
            self.tyres if self.tyres in box.tyres else box.tyres[0], self.surface_or_weather
        )

    @property
    def odds(self) -> Odds:
        return self.settings.odds_for(self.kit)


Asked = TypeVar("Asked", bound=Conditions)


def read_leniently(model: type[Asked], form: Form, **blank: str) -> tuple[Asked, FormError]:
    """Parse a form, leaving out any field that cannot be read, because it may be half typed."""
    asked: dict[str, Any] = dict(blank)
    fault = FormError()
    # When the edition changes, drop the surface, tyres, cards and dice that were chosen for the old one.
    of_one_edition = {"surface", "tyres", *model.HOUSE_RULES} - set(Conditions.HOUSE_RULES)
    has_changed = form.get("_edition") not in (None, form.get("edition"))
    for name in (name for name in model.model_fields if not (has_changed and name in of_one_edition)):
        try:
            field = read_form(Form(pair for pair in form.items(multi=True) if pair[0].split(".")[0] == name))
            parse(model, asked | field)
            asked |= field
        except Refusal as refusal:
            fault = FormError(refusal)
    return parse(model, asked), fault
