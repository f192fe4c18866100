"""Tables, their logs and seats, and saved tracks."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _of_a_table(name: str) -> sa.Column[str]:
    table = sa.ForeignKey("tables.code", ondelete="CASCADE", name=f"fk_{name}_code")
    return sa.Column("code", sa.String(6), table, primary_key=True)


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("code", sa.String(6), primary_key=True),
        sa.Column("game", sa.String(20), nullable=False),
        sa.Column("settings", sa.JSON, nullable=False),
        sa.Column("seed", sa.BigInteger, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("host_key", sa.String(64), nullable=False),
        sa.Column("locked", sa.Boolean, nullable=False),
        sa.Column("address", sa.String(64)),
        sa.Column("next_code", sa.String(6)),
        sa.Column("created", sa.DateTime, nullable=False),
        sa.Column("changed", sa.DateTime, nullable=False),
        sa.Column("digest", sa.JSON),
    )
    op.create_table(
        "entries",
        _of_a_table("entries"),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("action_id", sa.String(128)),
        sa.Column("record", sa.JSON, nullable=False),
        sa.Column("logged", sa.DateTime, nullable=False),
        sa.UniqueConstraint("code", "action_id", name="uq_entries_code_action_id"),
    )
    op.create_table(
        "seats",
        _of_a_table("seats"),
        sa.Column("phone", sa.String(64), primary_key=True, index=True),
        sa.Column("host", sa.Boolean, nullable=False),
        sa.Column("cars", sa.JSON, nullable=False),
        sa.Column("wants", sa.String(10)),
    )
    op.create_table(
        "tracks",
        sa.Column("id", sa.String(20), primary_key=True),
        sa.Column("phone", sa.String(64), nullable=False, index=True),
        sa.Column("shared", sa.Boolean, nullable=False),
        sa.Column("track", sa.JSON, nullable=False),
    )
