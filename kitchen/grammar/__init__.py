"""What people type, understood without a model."""
