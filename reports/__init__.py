"""Tables in, presentation out. Nothing here knows about cards."""
