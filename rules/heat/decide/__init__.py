"""Checking an action at a Heat table, and working out the fact that it logs."""
