"""Who lives in a house: "io, mio marito Paolo e i due bambini", "my wife and our son Leo"."""

import re
from dataclasses import dataclass, field
from itertools import takewhile

from kitchen.grammar.diners import people_words, with_ages_as
from kitchen.lexicon import names
from kitchen.lexicon.text import fold, tidy
from kitchen.lexicon.timewords import whole_number
from kitchen.people.person import is_name

_TOKEN = re.compile(r"[^\s,:;()']+|[,:;]")
_MOST_TOKENS = 40
_STOPS = frozenset(",:;")
_YOUNG = "§"  # stands for a child's age


@dataclass(slots=True)
class Kin:
    """One mention: "Paolo", "my wife", "the two kids, Ann and Leo"."""

    role: str = ""  # as it was said, where it is one person's: "wife"
    is_child: bool = False
    heads: int | None = 1  # None for "the kids"
    names: list[str] = field(default_factory=list)

    @property
    def unnamed(self) -> int:
        return (self.heads or 0) - len(self.names) if self.heads else 0

    @property
    def has_room(self) -> bool:
        return self.heads is None or len(self.names) < self.heads


def read_roster(text: str, language: str) -> list[Kin] | None:
    """Everyone but the speaker; None unless each word is a person, or stands between two."""
    tokens = _TOKEN.findall(with_ages_as(f" {_YOUNG}", tidy(text), language).strip(" .!"))
    if len(tokens) > _MOST_TOKENS:
        return None
    found: list[Kin] = []
    count, takes_names = None, False
    for at, token in enumerate(tokens):
        word = fold(token)
        if word == _YOUNG:  # "Ann and Leo, aged 4 and 7" has one for each
            ages = len(list(takewhile(_YOUNG.__eq__, tokens[at:])))
            for one in [] if found and found[-1].is_child else found[-ages:]:
                one.is_child = True
        elif word in _STOPS or word in people_words("and"):
            # "The kids, Ann and Leo" goes on. "My wife, Ann and Leo" and "the kids and Paul" do not.
            last = found[-1] if takes_names else Kin()
            takes_names = last.is_child and (bool(last.names) or word in _STOPS)
        elif kin := _role(token, count):
            found.append(kin)
            count, takes_names = None, True
        elif word in people_words("selves") or _leads_to_someone(tokens[at : at + 2]):
            continue
        elif count is None and (number := whole_number(word, language)) is not None:
            count = number
        elif count is not None or not _is_a_name(token, language):
            return None
        elif takes_names and found[-1].has_room:
            found[-1].names.append(token.title())
        else:
            found.append(Kin(names=[token.title()]))
            takes_names = False
    for one in found:
        if one.heads and not (one.role or one.is_child or one.names or with_the_speaker(text)):
            one.heads -= 1  # the speaker is one of "two adults"
    return found if found and count is None else None


def with_the_speaker(text: str) -> bool:
    return any(fold(token) in people_words("selves") for token in _TOKEN.findall(text) if token != "i")


def _role(token: str, count: int | None) -> Kin | None:
    word = fold(token)
    if word in people_words("all_children") or word in people_words("adults"):
        return Kin(is_child=word not in people_words("adults"), heads=count) if count is None or count > 0 else None
    if count in (None, 1) and word in people_words("children") | people_words("partners"):
        return Kin(role=token.lower(), is_child=word in people_words("children"))
    return None


def _leads_to_someone(tokens: list[str]) -> bool:
    """An article or a possessive. With nobody after it, "Mia" is a name."""
    word, *following = map(fold, tokens)
    is_followed = any(after not in {_YOUNG, *_STOPS} | people_words("and") for after in following)
    return is_followed and word in people_words("before_several") | people_words("possessives")


def _is_a_name(token: str, language: str) -> bool:
    word = fold(token)
    if word in people_words("names"):
        return True
    if not token.istitle() or not is_name(token) or word in people_words("not_names") | people_words("relations"):
        return False
    return word in people_words("also_words") or not names.exact(token, language)
