"""What the studies of a single line-up share: their settings, their tallies and their report."""
