"""Where a message of several sentences may come apart."""

import re
from datetime import date
from functools import cache

from kitchen import catalogue
from kitchen.grammar.about import read_about
from kitchen.grammar.bookings import read_booking, read_sentence, split_request
from kitchen.grammar.days import may_name_a_day
from kitchen.grammar.diners import names_the_speaker, read_company
from kitchen.grammar.groceries import read_items
from kitchen.grammar.phrases import phrases
from kitchen.grammar.plan import splits
from kitchen.lexicon.words import own
from kitchen.people.told import Heard, Told
from kitchen.restrictions import Restrictions
from kitchen.stock.verb import Verb

_LONGEST = 300
_MOST_BREAKS = 7
_ANSWERS = frozenset({"yes", "no", "list_too"})


def breaks_in(text: str, language: str) -> list[tuple[int, int]]:
    """Nowhere in a text that is too long to be worth trying, or that holds a link."""
    if len(text) > _LONGEST or "//" in text:
        return []
    found = [gap.span() for gap in _breaks(language).finditer(text) if gap.start() > 0 and gap.end() < len(text)]
    return found if len(found) <= _MOST_BREAKS else []


def clause_breaks(text: str, language: str, today: date) -> list[tuple[int, int]]:
    """Also before a request that nothing sets apart: "ho due uova cosa cucino"."""
    breaks = breaks_in(text, language)
    if (parts := split_request(text, language, today)) and text.startswith(parts[0]):
        return sorted({*breaks, (len(parts[0]), text.rfind(parts[1]))})
    return breaks


def stands_alone(clause: str, before: str, language: str, today: date) -> bool:
    """Whether it means the same without the words before it. Bare foods never do: their verb is elsewhere."""
    groceries = read_items(clause, language, today)
    are_bare = all(item.food in catalogue.foods() and not item.opened for item in groceries.items)
    if are_bare and not (groceries.doubts or groceries.unread):
        return False
    bookings = read_sentence(clause, language, today, frozenset(item.food for item in groceries.items))
    if any(one.verb is Verb.HAVE and one.may_be_part for one in bookings):
        return False
    return not before or not _leans_back(clause, before, language, today)


def _leans_back(clause: str, before: str, language: str, today: date) -> bool:
    if any(phrase.intent in _ANSWERS for phrase in phrases(clause, language)):
        return True
    heard = read_about(clause, language)
    if heard and heard != Heard(sure=Told(dinner=heard.sure.dinner)):
        # "Sono celiaci" may be said of whoever was named, though nobody is where all before was about the stock.
        is_of_no_one = read_booking(before.strip(" ,.;"), language, today) or names_the_speaker(clause)
        return not (is_of_no_one or any(not one.slots for one in phrases(before, language)))
    is_of_a_later_day = any(day > today for day, _ in splits(before.strip(" ,.;"), language, today))
    if may_name_a_day(clause, language, today) or not is_of_a_later_day or read_about(before.strip(" ,.;"), language):
        return False
    company = read_company(clause, language, ())  # "sabato vengono i nonni, siamo in 6" is all about Saturday
    return not (read_sentence(clause, language, today) or (company and company.needs != Restrictions()))


@cache
def _breaks(language: str) -> re.Pattern[str]:
    joins = rf"(?:{own(language, 'sentences')['joins']})\s+"
    return re.compile(rf"(?:\s*[,;.!]+\s+|\s*\n\s*|(?<=\?)\s+)(?:{joins})?|\s+{joins}", re.IGNORECASE)
