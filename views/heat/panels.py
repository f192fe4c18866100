"""The values for a Heat table's sheets."""

from typing import Any, cast

from rules.heat.actions import TurnFields
from rules.heat.championship import Championship
from rules.heat.facts import Finished, RaceScored, Turned
from rules.heat.settings import HeatSettings
from rules.heat.turn import as_entered
from rules.refusal import Invalid
from views.bodies import as_form, only, read_form
from views.heat.setup import tracks_on_offer
from views.presenter import Form, car_asked, entry_asked, preview
from views.viewer import Place


def _game(me: Place) -> Championship:
    return cast(Championship, me.table.game)


def for_a_steward(me: Place, _form: Form) -> dict[str, Any]:
    me.table.require(me.viewer.phone, "steward")
    return {}


def conditions(me: Place, _form: Form) -> dict[str, Any]:
    game = _game(me)
    return {"settings": game.race.settings if game.races else game.settings}


def match(me: Place, form: Form) -> dict[str, Any]:
    return {**for_a_steward(me, form), "race": _game(me).race}


def correct(me: Place, form: Form) -> dict[str, Any]:
    colour = car_asked(me, form)
    return {"colour": colour, "car": _game(me).car(colour), "race": _game(me).race}


def ledger(me: Place, form: Form) -> dict[str, Any]:
    """Any phone may read any car's ledger."""
    race = _game(me).race
    colour = next((known for known in race.cars if known == form.get("car")), None)
    if colour is None:
        raise Invalid("car_unknown", "car")
    return {"colour": colour, "car": race.cars[colour], "race": race}


def recheck(me: Place, form: Form) -> dict[str, Any]:
    """Any phone may try other numbers. Logging them is for the car's driver or the host."""
    entry = entry_asked(me, form, Turned)
    was = cast(Turned, entry.fact)
    if "speed" not in form:
        form = as_form({**as_entered(was), "paid": was.paid})
        form.setlist("corners", [] if was.spot else [str(corner) for corner in was.crossed])
    fields = {"entry": entry.number, **only(read_form(form), TurnFields.model_fields)}
    again, refusal = preview(me, {"kind": "amend", **fields})
    found = cast(Turned, again.fact) if again else None
    differs = found and (found.owes or found.should_spin != bool(found.spun_at))
    played, _refusal = preview(me, {"kind": "amend", "apply": True, **fields}) if was.spot else (None, None)
    landing = cast(Turned, played.fact).spot if played else None
    moves = landing and was.spot and landing.space != was.spot.space
    return {
        "entry": entry,
        "was": was,
        "settings": _game(me).races[was.race - 1].settings,
        "form": form,
        "fields": fields,
        "again": again,
        "refusal": refusal,
        "can_apply": bool(moves or (differs and was.race == len(_game(me).races))),
    }


def place(me: Place, form: Form) -> dict[str, Any]:
    """A Finish can move ahead of those that were logged before it."""
    entry, night = entry_asked(me, form, Finished), me.table.night
    race = entry.fact.part
    so_far = [e for e in night.standing() if isinstance(e.fact, Finished) and e.fact.race == race]
    return {"entry": entry, "places": range(1, 1 + sum(e.number <= entry.number for e in so_far))}


def result(me: Place, form: Form) -> dict[str, Any]:
    """A new result by hand, or the amendment of one with its places filled in."""
    game, entry = _game(me), entry_asked(me, form, RaceScored) if "entry" in form else None
    was = cast(RaceScored, entry.fact) if entry else None
    settings = HeatSettings.model_validate(was.settings) if was else game.settings
    order = was.order if was else ()
    cars = (
        [car for car, driver in game.drivers.items() if driver.joined < entry.number]
        if entry
        else game.next_order
    )
    places = max(len(cars), len(settings.points), len(order))
    return {
        **for_a_steward(me, form),
        "entry": entry,
        "track": settings.track,
        "others": [track for track in tracks_on_offer(None).values() if track != settings.track],
        "cars": cars,
        "order": [*order, *[None] * (places - len(order))],
    }
