"""Entries as JSON: the one form that the database and an export both hold."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from rules.effects import Effect
from rules.fields import ActionId, Colour, Input
from rules.game import Game
from rules.log import Entry, Fact, author_of
from rules.refusal import Objection


class _Record(Input):
    number: int
    kind: str
    fact: dict[str, Any]
    seat: str = ""
    by: Colour | None = None
    id: ActionId | None = None
    marks: tuple[Objection, ...] = ()
    amends: int | None = None
    cause: int | None = None
    effect: Effect | None = None


_ADAPTERS: Any = cache(TypeAdapter)


def to_record(entry: Entry) -> dict[str, Any]:
    record = _Record(
        number=entry.number,
        kind=entry.fact.kind,
        fact=_ADAPTERS(type(entry.fact)).dump_python(entry.fact, mode="json"),
        seat=entry.author.seat,
        by=entry.author.car,
        id=entry.action_id,
        marks=entry.marks,
        amends=entry.amends,
        cause=entry.cause,
        effect=entry.effect,
    )
    return {key: value for key, value in record.model_dump(mode="json").items() if value not in (None, [])}


def from_record(game: Game[Any], raw: Mapping[str, Any]) -> Entry:
    """Raises `ValueError` for a record that is not an entry of this game."""
    record = _Record.model_validate(raw)
    fact_type = next((known for known in game.fact_types if known.kind == record.kind), None)
    if fact_type is None:
        raise ValueError(f"unknown kind of entry: {record.kind}")
    fact: Fact = _ADAPTERS(fact_type).validate_python(record.fact)
    author = author_of(record.seat, record.by)
    return Entry(
        record.number, fact, author, record.id, record.marks, record.amends, record.cause, record.effect
    )
