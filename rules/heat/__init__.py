"""The rules of Heat: Pedal to the Metal. docs/heat-rules.md describes them as they are applied here.

Start at game.py, which hands each job to its module. An action (actions.py) is checked in decide/, and
becomes a fact (facts.py), which apply.py turns into the next state (state.py). Corners are billed in
corner_bills.py.
"""
