"""Pace notes on the screens: entering and saving them, the corners in a turn, and splits."""
