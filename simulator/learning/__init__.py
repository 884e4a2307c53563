"""The expert: what it notices, how it chooses, and how it learns from playing itself."""
