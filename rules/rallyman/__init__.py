"""Rallyman, DIRT and GT. docs/rallyman-rules.md gives the rules as they are applied here."""
