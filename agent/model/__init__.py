"""The connection to a model, its budget and its guards."""
