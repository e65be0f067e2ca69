"""Everything in the store as one file that any Redis or Valkey can take back."""
