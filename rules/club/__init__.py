"""A club: its members, results and seasons. This package knows no game's rules."""
