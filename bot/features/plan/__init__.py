"""`/plan`: the week's dinners."""
