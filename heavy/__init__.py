"""Work that can take seconds, and the worker processes that do it. It needs no Flask and no database."""
