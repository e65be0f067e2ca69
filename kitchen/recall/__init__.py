"""Finding what was said, by other words than it was said in."""
