"""A club: its members, results and seasons. It knows no game's rules."""
