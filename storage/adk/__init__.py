"""ADK's session and memory services."""
