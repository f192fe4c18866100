"""The request that opened a table. Entries may hold effects and undone undos from this revision on."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("tables", sa.Column("opened_by", sa.String(64)))
    op.create_index("ix_tables_opened_by", "tables", ["opened_by"], unique=True)
