"""Search: guess at the hidden cards, weigh each guess, and play the options out."""
