"""Dice, corners and roads. Nothing here needs a rally, so the pages without a table use it too."""
