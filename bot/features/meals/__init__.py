"""The main job: a recipe card, and what becomes of it."""
