"""What was thrown away, and what it cost."""
