"""Each stored record gets a checksum, and on PostgreSQL typed text is no longer limited by its column."""

from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

from models.database.checksum import checksum_of, json_or_text

revision = "0007"
down_revision = "0006"

#: The table, its new column, its keys and the columns that the checksum covers.
CHECKED = (
    ("tables", "checksum", ("code",), ("game", "seed", "settings", "rulebook")),
    ("tables", "digest_checksum", ("code",), ("digest",)),
    ("entries", "checksum", ("code", "number"), ("record",)),
    ("tracks", "checksum", ("id",), ("track",)),
    ("clubs", "checksum", ("code",), ("book",)),
    ("club_results", "checksum", ("club", "id"), ("record",)),
)
BATCH = 1000


def upgrade() -> None:
    for name, column, keys, covered in CHECKED:
        op.add_column(name, sa.Column(column, sa.BigInteger))
        keyed = " AND ".join(f"{key} = :{key}" for key in keys)
        for rows in _batches(name, keys, covered):
            sums = [{**{key: row[key] for key in keys}, "sum": _checksum(row, covered)} for row in rows]
            op.get_bind().execute(sa.text(f"UPDATE {name} SET {column} = :sum WHERE {keyed}"), sums)
    if op.get_bind().dialect.name == "postgresql":
        op.alter_column("entries", "action_id", type_=sa.Text)
        op.alter_column("clubs", "name", type_=sa.Text)


def _batches(name: str, keys: Sequence[str], covered: Sequence[str]) -> Iterator[Sequence[Any]]:
    ordered = [sa.column(key, sa.types.NullType) for key in keys]
    texts = (sa.cast(sa.column(one), sa.Text).label(one) for one in covered)
    query = rest = sa.select(*ordered, *texts).select_from(sa.table(name)).order_by(*ordered).limit(BATCH)
    while rows := op.get_bind().execute(rest).mappings().all():
        yield rows
        rest = query.where(sa.tuple_(*ordered) > sa.tuple_(*(sa.literal(rows[-1][key]) for key in keys)))


def _checksum(row: Any, covered: Sequence[str]) -> int | None:
    """A record that is damaged already gets none, so that it can be mended as before."""
    read = {one: json_or_text(row[one]) for one in covered}
    record = read if len(covered) > 1 else read[covered[0]]
    return checksum_of(record) if isinstance(record, dict) else None
