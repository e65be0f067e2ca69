"""The screen: pages for a phone, and one more way in to the same actions."""
