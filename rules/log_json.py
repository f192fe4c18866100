"""A game log to and from JSON, in the one form that the database and exports share."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from rules.colours import Colour
from rules.effects import Effect
from rules.game import Game
from rules.log import Entry, Fact, author_of
from rules.refusal import Objection, Refusal
from rules.stored import BOUNDED, Number, Rulebook, Settings, Stored, Text, within

#: The version of a table's export format.
VERSION = 7
_ADAPTERS: Any = cache(TypeAdapter)
_Seed = Annotated[int, Field(ge=0, lt=2**63)]


class Unreadable(ValueError):
    """A record cannot be read. `field` is the path to the value that is wrong."""

    def __init__(self, field: str, unknown: bool = False) -> None:
        super().__init__(field)
        self.field = field[:60].encode(errors="replace").decode()
        #: This release has no such field or kind, so a newer release may have written the record.
        self.unknown = unknown


class _Record(Stored):
    number: int
    kind: Text
    fact: dict[str, Any]
    seat: Text = ""
    by: Colour | None = None
    id: Annotated[str, Field(pattern=r"^[^\x00-\x1f]{1,128}$")] | None = None
    marks: Annotated[tuple[Objection, ...], within(0, 50)] = ()
    amends: Number | None = None
    cause: Number | None = None
    effect: Effect | None = None


@contextmanager
def reading(*path: str) -> Iterator[None]:
    """Turn a failed validation in the block into `Unreadable`, with `path` in front of the field's name."""
    try:
        yield
    except ValidationError as error:
        faults = error.errors()
        unknown = [f for f in faults if f["type"] in ("extra_forbidden", "unexpected_keyword_argument")]
        where = (unknown or faults)[0]["loc"]
        # Pydantic's path includes each union member that it tried, which the file does not have.
        steps = (str(step) for step in (*path, *where) if "[" not in str(step))
        raise Unreadable(".".join(steps), bool(unknown)) from None
    except Refusal as refusal:
        raise Unreadable(".".join(filter(None, (*path, refusal.field)))) from None


def to_record(entry: Entry) -> dict[str, Any]:
    record = {
        "number": entry.number,
        "kind": entry.fact.kind,
        "fact": _as_json(entry.fact),
        "seat": entry.author.seat,
        "by": entry.author.car,
        "id": entry.action_id,
        "marks": [_as_json(mark) for mark in entry.marks] or None,
        "amends": entry.amends,
        "cause": entry.cause,
        "effect": entry.effect and _as_json(entry.effect),
    }
    return {name: value for name, value in record.items() if value is not None}


def _as_json(stored: object) -> Any:
    return _ADAPTERS(type(stored)).dump_python(stored, mode="json")


def from_record(game: Game[Any], raw: object, bounded: bool = False) -> Entry:
    """The entry in a record. Raises `Unreadable`. `bounded` also checks the format's bounds, for imports."""
    context = BOUNDED if bounded else None
    with reading():
        record = _Record.model_validate(raw, context=context)
        if record.kind not in game.fact_types:
            raise Unreadable(f"kind: {record.kind}", unknown=True)
        fields = record.fact
        if "settings" in fields:
            settings = _settings(type(game), fields["settings"], game.settings.rulebook, context)
            fields = {**fields, "settings": settings}
        fact: Fact = _ADAPTERS(game.fact_types[record.kind]).validate_python(fields, context=context)
    author = author_of(record.seat, record.by)
    return Entry(
        record.number, fact, author, record.id, record.marks, record.amends, record.cause, record.effect
    )


def opening_record(game: Game[Any]) -> dict[str, Any]:
    """The record of a game before its first entry: its id, seed, settings and rulebook."""
    return {
        "game": game.id,
        "seed": game.seed,
        "settings": game.settings.model_dump(mode="json"),
        "rulebook": game.settings.rulebook.model_dump(mode="json"),
    }


def from_opening_record(
    game_type: type[Game[Any]], raw: Mapping[str, Any], bounded: bool = False
) -> Game[Any]:
    """The game in an opening record. Raises `Unreadable`.

    A record from before rulebooks were stored gets the rulebook's defaults, by which it was played.
    """
    context = BOUNDED if bounded else None
    with reading("rulebook"):
        rulebook = type(game_type.rulebook).model_validate(raw.get("rulebook") or {}, context=context)
    with reading("seed"):
        seed = _ADAPTERS(_Seed).validate_python(raw.get("seed"))
    return game_type(settings=_settings(game_type, raw.get("settings"), rulebook, context), seed=seed)


def _settings(game_type: type[Game[Any]], raw: object, rulebook: Rulebook, context: object) -> Settings:
    if not isinstance(raw, dict) or "rulebook" in raw:
        raise Unreadable("settings")
    try:
        with reading("settings"):
            return game_type.settings_type.model_validate({**raw, "rulebook": rulebook}, context=context)
    except Unreadable as fault:
        if fault.unknown:
            raise
    # A file that was written by hand may give its settings as a request would.
    with reading("settings"):
        settings: Settings = game_type.set_up(raw, rulebook)
    return settings
