"""Checking an action in a rally, and working out the fact that it logs. Start at dispatch.py."""
