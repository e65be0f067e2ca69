"""Help and greetings."""
