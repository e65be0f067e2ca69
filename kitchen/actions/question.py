"""The one kind of question that Ubaldo asks. It holds the actions that wait for its answer."""

from typing import Literal, Self

from kitchen.actions.action import Action, AnyAction
from kitchen.value import Value


class Choice(Value):
    """A button. Its label, typed, picks it too; and so does a plain yes or no, where it has that `word`."""

    label: str
    actions: tuple[AnyAction, ...] = ()
    word: Literal["yes", "no"] | None = None  # a yes confirms its actions, whatever their risk

    @classmethod
    def of(cls, label: str, *actions: Action, word: Literal["yes", "no"] | None = None) -> Self:
        return cls(label=label, actions=actions, word=word)


class Question(Value):
    text: str  # Telegram HTML
    choices: tuple[Choice, ...] = ()
    about: AnyAction | None = None  # lacks a value, which the answer reader of its kind finds in the person's words
    is_asked_again: bool = False

    @property
    def actions(self) -> list[Action]:
        """All that an answer could set off."""
        return [action for choice in self.choices for action in choice.actions] + ([self.about] if self.about else [])
