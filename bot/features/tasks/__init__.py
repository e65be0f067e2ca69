"""Tasks, their reminders, and the kitchen timer."""
