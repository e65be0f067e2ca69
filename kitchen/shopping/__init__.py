"""The shopping list, and what is worth buying."""
