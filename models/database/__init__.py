"""The SQL database: its tables, connections, migrations and checksums."""
