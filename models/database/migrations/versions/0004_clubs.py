"""Clubs with their results and devices, and a table's club and time zone."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def _of_a_club(name: str) -> sa.Column[str]:
    club = sa.ForeignKey("clubs.code", ondelete="CASCADE", name=f"fk_{name}_club")
    return sa.Column("club", sa.String(6), club, primary_key=True)


def upgrade() -> None:
    op.create_table(
        "clubs",
        sa.Column("code", sa.String(6), primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("keeper_key", sa.String(64), nullable=False),
        sa.Column("name", sa.String(60), nullable=False),
        sa.Column("book", sa.JSON, nullable=False),
        sa.Column("opened_by", sa.String(64), index=True, unique=True),
        sa.Column("opened_from", sa.String(32)),
        sa.Column("changed", sa.DateTime, nullable=False),
    )
    op.create_table(
        "club_results",
        _of_a_club("club_results"),
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("record", sa.JSON, nullable=False),
    )
    op.create_table(
        "club_devices",
        _of_a_club("club_devices"),
        sa.Column("phone", sa.String(64), primary_key=True, index=True),
        sa.Column("keeper", sa.Boolean, nullable=False),
        sa.Column("member", sa.Integer),
    )
    op.add_column("tables", sa.Column("zone", sa.String(64)))
    op.add_column("tables", sa.Column("club", sa.String(6)))
    op.add_column("tables", sa.Column("reported", sa.Integer, nullable=False, server_default="0"))
    op.add_column("tables", sa.Column("dealt", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_index("ix_tables_club", "tables", ["club", "reported", "version"])
