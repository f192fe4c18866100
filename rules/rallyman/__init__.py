"""Rallyman and Rallyman: DIRT. docs/rallyman-rules.md gives the rules as they are applied here."""
