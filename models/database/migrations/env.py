from alembic import context

from models import db

with db.engine.connect() as connection:
    context.configure(
        connection=connection, target_metadata=db.metadata, render_as_batch=True, transactional_ddl=True
    )
    with context.begin_transaction():
        if connection.dialect.name == "postgresql":
            # Several processes may start at once; the first migrates and the others find it done.
            connection.exec_driver_sql("SELECT pg_advisory_xact_lock(20090001)")
        else:
            # The SQLite driver opens no transaction for DDL, and a half-made schema cannot be resumed.
            # Rebuilding a table drops it, which must not cascade to the rows that point at it.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        context.run_migrations()
    connection.commit()
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA foreign_keys=ON")
