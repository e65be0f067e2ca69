"""Tasks, reminders and timers."""

from kitchen.actions.action import Action, Risk


class ShowTasks(Action):
    """Show the speaker's tasks."""

    name = "tasks.show"
    risk = Risk.READS
