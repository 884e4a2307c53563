"""One package for each question that a user can ask. What they all share is in `core`."""
