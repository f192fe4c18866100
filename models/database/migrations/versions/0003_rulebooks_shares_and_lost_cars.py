"""A night's rulebook, opener and digest's version, the cars that a phone has lost, and a track's game."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("tables", sa.Column("rulebook", sa.JSON))
    op.add_column("tables", sa.Column("opened_from", sa.String(32)))
    op.add_column("tables", sa.Column("digested", sa.Integer, nullable=False, server_default="0"))
    op.add_column("tables", sa.Column("results_mark", sa.BigInteger, nullable=False, server_default="0"))
    op.create_index("ix_tables_opened_from", "tables", ["opened_from"])
    op.create_index("ix_tables_changed", "tables", ["changed"])
    op.create_index("ix_tables_digested", "tables", ["digested", "version", "results_mark"])
    op.add_column("seats", sa.Column("refused", sa.String(10)))
    op.add_column("seats", sa.Column("lost", sa.JSON))
    op.add_column("seats", sa.Column("guarded", sa.JSON))
    op.add_column("tracks", sa.Column("game", sa.String(20)))
    op.execute("UPDATE tracks SET game = 'heat'")
