"""A club's events, which rank people across tables: tournaments, and the rally of the week."""
