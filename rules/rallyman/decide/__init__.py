"""Checking an action at a rally, and working out the fact that it logs."""
