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


class AskFor(Action):
    """Ask for the value that a guess lacks. The answer is read together with what was `said`."""

    name = "greeting.ask_for"
    risk = Risk.READS
    no_tool = "the model asks for itself"
    label: str
    said: str
