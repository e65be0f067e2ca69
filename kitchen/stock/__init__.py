"""What happens to the food in a pantry: booking, keeping, leftovers and waste."""
