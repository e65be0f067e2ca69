"""The screen, as the chat knows it: its links, and the changes that only its forms make."""
