"""The shopping list: writing it, ticking it, and putting the shopping away."""
