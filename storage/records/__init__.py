"""What is kept of households and people, and the changes to it."""
