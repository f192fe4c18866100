"""One race and its cars: their state, and how facts change it."""
