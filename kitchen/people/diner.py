"""Someone who eats here."""

import re
from collections.abc import Sequence

from kitchen.food import Allergen
from kitchen.lexicon.text import fold
from kitchen.restrictions import Restrictions
from kitchen.value import Value

_LETTERS = re.compile(r"[^\W\d_]+")


class Diner(Value):
    """A child or a guest; or a member, with what others have told of them."""

    id: str
    name: str
    restrictions: Restrictions = Restrictions()
    said_aloud: Restrictions = Restrictions()  # those of them that were told in the household's own chat
    regular: bool = True  # eats here unless someone says otherwise
    is_child: bool = False
    aliases: frozenset[str] = frozenset()  # "Anna's husband"
    confided_by: frozenset[str] = frozenset()  # who has told of them in private
    asked_about: frozenset[Allergen] = frozenset()  # whether an allergy to one food is to its whole family
    only_confided: bool = False  # nobody has named them in a group

    def joined_by(self, same: "Diner") -> "Diner":
        """With all that was told of the same person elsewhere."""
        return self.but(
            restrictions=self.restrictions | same.restrictions,
            said_aloud=self.said_aloud | same.said_aloud,
            regular=self.regular or same.regular,
            is_child=self.is_child or same.is_child,
            confided_by=self.confided_by | same.confided_by,
            only_confided=self.only_confided and same.only_confided,
            aliases=self.aliases | same.aliases,
        )


class Newcomer(Value):
    """Someone who is spoken of: by name, or else by what they are to the speaker, or else as just a guest."""

    name: str
    role: str = ""  # "daughter"
    is_child: bool = False
    lives_here: bool = False


def those_called(diners: Sequence[Diner], name: str) -> list[Diner]:
    """By name, or else by alias; those whose whole name it is, where there are any."""
    found = [diner for diner in diners if is_called(diner.name, name)]
    found = found or [diner for diner in diners if any(is_called(alias, name) for alias in diner.aliases)]
    return [diner for diner in found if is_called(name, diner.name)] or found


def is_called(name: str, said: str) -> bool:
    """A name on Telegram may go on with a surname or an emoji, and "Zia Pina" is also Pina."""
    whole, words = _LETTERS.findall(fold(name)), _LETTERS.findall(fold(said))
    return bool(words) and words in (whole[: len(words)], whole[-len(words) :])
