"""Storage: the SQL tables, their migrations, and the one path by which a table changes."""

from models.database.rows import db

__all__ = ["db"]
