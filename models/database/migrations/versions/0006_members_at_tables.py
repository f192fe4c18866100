"""The member in each car, a table's dates, and the code of a club's night."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"
ALPHABET = "34679ACDEFGHJKMNPQRTWXY"


def upgrade() -> None:
    op.add_column("tables", sa.Column("members", sa.JSON))
    op.add_column("tables", sa.Column("reopened", sa.DateTime))
    op.add_column("tables", sa.Column("undated", sa.Integer, nullable=False, server_default="0"))
    op.add_column("tables", sa.Column("played_on", sa.Date))
    # A browser that hides its zone gave one of these, and they have always meant the server's.
    op.execute("UPDATE tables SET zone = NULL WHERE zone NOT LIKE '%/%' OR zone LIKE 'Etc/%'")
    op.add_column("clubs", sa.Column("night_code", sa.String(6)))
    op.create_index("ix_clubs_night_code", "clubs", ["night_code"])
    # A night can be under way during the upgrade.
    connection = op.get_bind()
    for club in connection.scalars(sa.text("SELECT code FROM clubs")).all():
        code = "".join(secrets.choice(ALPHABET) for _ in range(6))
        named = {"night_code": code, "club": club}
        connection.execute(sa.text("UPDATE clubs SET night_code = :night_code WHERE code = :club"), named)
