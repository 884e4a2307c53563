"""What the expert notices in each game. It all comes from the view."""
