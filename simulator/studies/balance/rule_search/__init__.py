"""`balance --search`: picks a few finalists from thousands of sets of rules, to be compared."""
