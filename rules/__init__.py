"""The games as plain Python: no Flask, no database, no clock and no global random."""
