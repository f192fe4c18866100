"""From a club's spreadsheet to results. `reading.py` takes the steps in order."""
