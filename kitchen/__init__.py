"""The rules of the kitchen, with no I/O."""
