"""Keeping the pantry true: booking, looking and undoing."""
