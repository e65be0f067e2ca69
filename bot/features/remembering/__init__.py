"""What is known of tonight and of each person: telling it, seeing it, correcting it and forgetting it."""
