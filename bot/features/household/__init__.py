"""A household and the installation: who belongs, settings, exports and upkeep."""
