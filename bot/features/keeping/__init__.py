"""Dates, places and leftovers: keeping food from the bin, and the pantry from drifting."""
