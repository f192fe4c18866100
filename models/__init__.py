"""Storage: the SQL tables, their migrations, and the one path by which a table changes."""

from models.rows import db

__all__ = ["db"]
