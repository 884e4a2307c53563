"""Plays a job's deals on any number of workers, and counts what happens."""
