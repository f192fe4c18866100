"""Reading a club's spreadsheet into results. Start at `reading.py`, which takes the steps in order."""
