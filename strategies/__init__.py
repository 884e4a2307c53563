"""The built-in strategies and tactics, written as a user would write them."""
