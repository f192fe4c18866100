"""Storing game tables: reading one, changing one, and listing them."""
