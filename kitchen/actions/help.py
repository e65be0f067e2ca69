"""Help and small talk."""

from kitchen.actions.action import Action, Risk


class ShowHelp(Action):
    """Show what Ubaldo can do: all of it, or the part that a word such as "shopping" is about."""

    name = "help.show"
    risk = Risk.READS
    about: str = ""


class Welcome(Action):
    """Say who Ubaldo is, and the first thing to do."""

    name = "help.welcome"
    risk = Risk.READS
    no_tool = "the model has words of its own"


class Greet(Action):
    """Answer a hello, a thank-you or other small talk, with the message `greeting.<reply>`."""

    name = "greeting.reply"
    risk = Risk.READS
    no_tool = "the model has words of its own"
    reply: str = "hello"
