"""Where a message of several sentences may come apart."""

from contextlib import suppress
from datetime import date

from kitchen import catalogue
from kitchen.grammar.about import read_about
from kitchen.grammar.bookings import read_booking, read_sentence
from kitchen.grammar.clauses import BARE, gaps
from kitchen.grammar.days import days_off, may_name_a_day
from kitchen.grammar.diners import names_the_speaker, read_company
from kitchen.grammar.groceries import read_items
from kitchen.grammar.phrases import is_a_set_phrase, phrases
from kitchen.grammar.things import read_things
from kitchen.lexicon.names import mentions
from kitchen.lexicon.words import Words
from kitchen.pantry import Pantry
from kitchen.people.told import Heard, Told
from kitchen.restrictions import NOTHING
from kitchen.value import Refusal

_LONGEST = 300
_MOST_BREAKS = 7
_ANSWERS = frozenset({"yes", "no", "list_too"})


def breaks_in(text: str, language: str) -> list[tuple[int, int]]:
    """Nowhere in a text that is too long to be worth trying, or that holds a link."""
    if len(text) > _LONGEST or "//" in text:
        return []
    found = gaps(text, language)
    names = mentions(text, language) if found else ()  # "mac and cheese" does not come apart
    found = [gap for gap in found if not any(one.start < gap[0] < one.end for one in names)]
    return found if len(found) <= _MOST_BREAKS else []


def clause_breaks(text: str, language: str, today: date) -> list[tuple[int, int]]:
    """Also before a request that nothing sets apart: "ho due uova cosa cucino"."""
    breaks, words = breaks_in(text, language), Words(text[:_LONGEST], language)
    at = next((at for at in range(1, words.count) if words.opens("sentences", "asking", at)), 0)
    if at and text.startswith(news := words.cut(0, at)) and read_sentence(news.rstrip(",.;!"), language, today):
        return sorted({*breaks, (len(news.rstrip(",.;!")), len(text) - len(text[len(news) :].lstrip()))})
    return breaks


def stands_alone(clause: str, before: str, language: str, today: date) -> bool:
    """Whether it means the same without the words before it. Bare foods never do: their verb is elsewhere."""
    groceries = read_items(clause, language, today)
    are_bare = all(item.food in catalogue.foods() and not item.opened for item in groceries.items)
    has_a_verb = read_things(clause, language, today) is None and read_sentence(clause, language, today)
    if are_bare and not (groceries.doubts or groceries.unread or has_a_verb):
        return False
    if _is_a_bare_list(clause, language, today):
        return False
    return not before or not _leans_back(clause, before, language, today)


def _is_a_bare_list(clause: str, language: str, today: date) -> bool:
    """Also where it would be one in a kitchen that keeps its strange names: "the chakli and 3 bananas"."""
    things = read_things(clause, language, today)
    if not isinstance(things, tuple) or not any(thing.item.food in catalogue.foods() for thing in things):
        return False
    as_if_kept = Pantry({})
    with suppress(Refusal):
        as_if_kept.add([thing.item for thing in things if thing.may_be_food and not thing.may_be_a_clause], today)
    return any(one.sense == BARE for one in read_sentence(clause, language, today, as_if_kept))


def _leans_back(clause: str, before: str, language: str, today: date) -> bool:
    intents = {phrase.intent for phrase in phrases(clause, language)}
    if intents & _ANSWERS and "buy" not in intents:  # "add milk" leans back, but not "add milk to the list"
        return True
    heard = read_about(clause, language)
    if heard and heard != Heard(sure=Told(dinner=heard.sure.dinner)):
        # "Sono celiaci" may be said of whoever was named, though nobody is where all before was about the stock.
        is_of_no_one = read_booking(before.strip(" ,.;"), language, today) or names_the_speaker(clause)
        return not (is_of_no_one or is_a_set_phrase(before, language))
    is_of_a_later_day = any(day > today for day, _ in days_off(before.strip(" ,.;"), language, today))
    if may_name_a_day(clause, language, today) or not is_of_a_later_day or read_about(before.strip(" ,.;"), language):
        return False
    company = read_company(clause, language, ())  # "sabato vengono i nonni, siamo in 6" is all about Saturday
    return not (read_sentence(clause, language, today) or (company and company.needs != NOTHING))
