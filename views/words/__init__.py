"""The words for what the rules and the log hold as data."""
