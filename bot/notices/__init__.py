"""Events that several features may listen to. One with a list or a dict in it lets them add to what is shown."""
