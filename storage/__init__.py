"""Everything that is kept, on Redis."""
