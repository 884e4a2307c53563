"""Troika, or Kaiser: partners bid for points, of which 5H is worth +5 and 3S is worth -3.

docs/rules.md has the rules in full, and the readings chosen where they are in doubt.
"""
