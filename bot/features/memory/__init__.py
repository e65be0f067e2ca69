"""What was said and what was cooked, kept for later."""
