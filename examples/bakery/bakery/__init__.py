"""A small bakery: its recipes, menu and orders."""
