"""Each person and the table: what they eat, who comes, and what is remembered or forgotten."""
