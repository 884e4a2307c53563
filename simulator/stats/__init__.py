"""Intervals and verdicts. docs/statistics.md explains the methods."""
