"""A household's own words for foods, and foods that the catalogue lacks."""
