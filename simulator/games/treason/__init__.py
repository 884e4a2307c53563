"""Treason, by Tom Retter: take the most tricks, but a trick with a queen in it costs them all.

docs/rules.md has the rules in full, and the readings chosen where they are in doubt.
"""
