"""What a recipe is held against, and the household's own book and dinners."""
