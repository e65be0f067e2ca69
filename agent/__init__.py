"""Ubaldo and his team, on ADK."""
