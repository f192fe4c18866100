"""Dice, corners and roads. This needs no rally, so the pages without a table use it too."""
