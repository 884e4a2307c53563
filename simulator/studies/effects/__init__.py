"""Cause and effect: one seat plays the same deals against the same field, in different ways."""
