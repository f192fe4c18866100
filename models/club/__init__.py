"""Storing clubs, and keeping them in step with their tables."""
