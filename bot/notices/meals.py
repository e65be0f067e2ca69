"""News of a recipe card."""

from dataclasses import dataclass, field

from bot.buttons import Button
from bot.notices.conversation import Addenda
from kitchen.recipes.proposal import Proposal


@dataclass(frozen=True, slots=True)
class CardDrawn:
    """A recipe card is about to be shown: listeners add lines under it, and buttons."""

    proposal: Proposal
    lines: list[str] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class CardCooked(Addenda):
    """A recipe card is about to be shown as cooked."""

    proposal: Proposal
