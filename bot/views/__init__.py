"""How things read, where more than one feature shows them."""
