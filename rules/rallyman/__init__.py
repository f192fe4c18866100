"""The rules of Rallyman, DIRT and GT. docs/rallyman-rules.md describes them as they are applied here.

Start at game.py, which hands each job to its module. An action (actions.py) is checked in decide/, and
becomes a fact (facts.py), which apply.py turns into the next state (state.py). The seconds on a time card,
such as a crash's, are worked out in decide/time_cards.py.
"""
