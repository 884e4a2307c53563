"""Who plays: declaring strategies, naming them, loading them and seating them."""
