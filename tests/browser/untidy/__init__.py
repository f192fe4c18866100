"""Untidy nights: seeded players who make mistakes on two phones, and a model of what they meant.

The `*_model.py` files are the games on paper, and import nothing from the app. The players decide what to tap
from the model and from their own screens. Only `Table.check` asks the server, and only to compare.
"""
