"""One package a question. A study declares its tallies, and returns tables and findings."""
