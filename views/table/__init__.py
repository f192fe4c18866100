"""A table's pages and routes. They are the same for every game, and ask its presenter for the rest."""
