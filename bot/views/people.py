"""How restrictions, preferences and tonight read."""

from bot.rendering.markup import Html, join
from bot.rendering.words import Words
from bot.turn import Turn
from kitchen.food import Allergen, FoodId
from kitchen.grammar.diets import whole_families
from kitchen.people.person import Person
from kitchen.people.preference import Preference
from kitchen.people.tonight import DinnerChange
from kitchen.restrictions import NOTHING, Diet, Restrictions
from kitchen.value import Refusal
from storage.home import ADDRESS
from storage.records.households import groups_of
from storage.records.person import speaker
from storage.records.table import order_for


def as_seen_here(turn: Turn) -> Person:
    """A person sees all of themselves in private; a group, only what was told to it."""
    person, chat = speaker(turn), turn.caller.chat
    if turn.caller.in_private:
        return person
    here = {"preferences": tuple(person.preferences_in(chat)), "tasks": tuple(person.tasks_in(chat))}
    return person.but(restrictions=Restrictions(), **here)


def restriction_lines(words: Words, restrictions: Restrictions) -> list[Html]:
    kinds = {
        "diets": diet_names(words, restrictions.diets),
        "allergies": allergen_names(words, restrictions.allergens) + _food_names(words, restrictions.foods),
        "dislikes": _food_names(words, restrictions.dislikes),
    }
    return [words(f"person.line.{kind}", names=names) for kind, names in kinds.items() if names]


def restriction_names(words: Words, restrictions: Restrictions) -> list[Html]:
    """As rules of a table, whoever's they are: "vegan", "no eggs"."""
    foods = restriction_words(words, restrictions.but(diets=frozenset()))
    return diet_names(words, restrictions.diets) + [words("hold.no", food=food) for food in foods]


def restriction_words(words: Words, restrictions: Restrictions) -> list[Html]:
    """Their bare names: "vegan", "eggs"."""
    foods = _food_names(words, restrictions.foods | restrictions.dislikes)
    allergens = allergen_names(words, restrictions.allergens)
    return list(dict.fromkeys(diet_names(words, restrictions.diets) + allergens + foods))  # milk is both


def what_is_dropped(turn: Turn, named: Restrictions, all_of: str, told: Restrictions = NOTHING) -> Html:
    """Of the speaker's own, and those `told` of them. A group is not shown a whole kind, since it may be private."""
    if all_of and not turn.caller.in_private:
        return turn.words(f"person.all_of.{all_of}")
    person = speaker(turn)
    dropped = (person.restrictions & named) | person.restrictions_called(all_of) | told
    if not (lines := restriction_lines(turn.words, dropped)):
        raise Refusal("person.nothing_to_drop")
    return join(lines, "; ")


def dinner_change(words: Words, change: DinnerChange) -> Html:
    more = change.add_diners
    parts = [
        words("tonight.diners", count=change.diners) if change.diners is not None else None,
        words("tonight.more" if more > 0 else "tonight.fewer", count=abs(more)) if more else None,
        words("tonight.minutes", count=change.minutes) if change.minutes is not None else None,
        *diet_names(words, change.diets),
        words("tonight.wish", wish=change.wish) if change.wish else None,
        words("tonight.no_wish") if change.wish == "" else None,
    ]
    return join(parts, " · ")


async def tables_protected(turn: Turn) -> Html | None:
    """A bot cannot list a group's members, so whoever tells an allergy in private must learn where it counts."""
    if turn.caller.chat <= 0:
        return None
    titles = [home.state[ADDRESS].title for home in await groups_of(turn.work, turn.person_id)]
    return turn.words("hold.protects" if titles else "hold.protects_here", groups=titles)


def diet_names(words: Words, diets: frozenset[Diet]) -> list[Html]:
    return [words(f"person.diet.{diet}") for diet in Diet if diet in diets]


def allergen_names(words: Words, allergens: frozenset[Allergen] | None) -> list[Html]:
    return [words(f"person.allergen.{one}") for one in Allergen if one in (allergens or ())]


def preference_line(words: Words, preference: Preference) -> Html:
    if preference.key:
        return words("person.line.preference", key=preference.key, value=preference.value)
    return words.of(preference.value)


async def tonight_line(turn: Turn) -> Html:
    words, order, tonight = turn.words, await order_for(turn), turn.tonight
    parts = [
        words("tonight.diners", count=order.servings),
        words("tonight.minutes", count=order.minutes),
        *diet_names(words, tonight.diets),
        words("tonight.wish", wish=tonight.wish) if tonight.wish else None,
    ]
    return words("tonight.line", what=join(parts, " · "))


def _food_names(words: Words, foods: frozenset[FoodId]) -> list[Html]:
    families = whole_families(foods, words.language)
    return sorted(map(words.of, [*families, *map(words.name, foods.difference(*families.values()))]))
