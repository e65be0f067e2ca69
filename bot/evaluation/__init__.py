"""`ubaldo eval`: conversations played against the real bot, and graded by the state that they end in."""
