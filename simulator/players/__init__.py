"""Declares strategies, loads them by name, seats them and asks them for their moves."""
