"""One stage: each car's run, the turn order, splits, and the classification that adds stages up."""
