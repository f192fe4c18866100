"""The values for the pages that need no table. Their routes are in views/rallyman/pages.py."""
