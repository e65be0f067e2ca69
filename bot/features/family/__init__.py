"""A household of several people: its group, its table and who gets in."""
