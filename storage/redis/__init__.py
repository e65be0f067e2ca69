"""The unit of work, the chat queues and their scripts."""
