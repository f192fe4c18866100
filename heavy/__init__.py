"""Work that can take seconds, and the worker processes that do it. Nothing here uses Flask or SQL."""
