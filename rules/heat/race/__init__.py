"""The state of one race and of its cars."""
