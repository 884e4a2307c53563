"""The rules of the games: each one's options, its view, and its steps for the engine."""
