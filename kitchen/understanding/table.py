"""What is said of the others at the table: who comes, who is out, who lives here, and what they do not eat."""

from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from kitchen.actions.people import AddRestrictions, AskWhose, ClaimHold, DropRestrictions, NameHeldFoods, SetTonight
from kitchen.actions.plan import SetDayDiners
from kitchen.actions.table import (
    AddDiners,
    AskMayEat,
    AskMayEatDish,
    AskWho,
    CountIn,
    CountOut,
    DropDinerRestrictions,
    RemoveDiner,
    RestrictEveryone,
    SetFamily,
    SetRegular,
    ShowTable,
)
from kitchen.food import FoodId, own_food
from kitchen.grammar import diets
from kitchen.grammar.about import read_dinner
from kitchen.grammar.days import days_off, read_day
from kitchen.grammar.diners import Company, newcomer, read_company, read_needs, speaks_of
from kitchen.grammar.groceries import exactly_called, without_article
from kitchen.grammar.in_stock import read_portions
from kitchen.grammar.phrases import is_a_set_phrase, phrases
from kitchen.grammar.roster import Someone, is_a, read_roster
from kitchen.lexicon.timewords import whole_number
from kitchen.objections import objections
from kitchen.people.diner import Diner, Newcomer, is_called, those_called
from kitchen.people.told import Heard, Told
from kitchen.people.tonight import DinnerChange
from kitchen.recipe import MealKind
from kitchen.recipes import browsing
from kitchen.region import stems
from kitchen.restrictions import NOTHING, OBSERVED, Restrictions
from kitchen.stock.booking import meant
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Slots, by_template, readers
from kitchen.value import Refusal

_LONGEST_ABSENCE = 7  # days

readers.always("table", ShowTable())


@readers.command("guest")
def guest(text: str, context: Context) -> Actions:
    if not text:
        return [AskWho()]
    if not (actions := _guests(text, context)):
        raise Refusal("table.how")
    return actions


@readers.answer(AskWho)
def who_it_is(text: str, asked: AskWho, context: Context) -> Actions:
    """Once the children have names, the sentence that spoke of them is read."""
    if is_a_set_phrase(text, context.language):
        return []
    if not asked.sentence:
        return _guests(text, context)
    if not (children := [one.name for one in read_roster(text, context.language) or () if _has_a_name(one)]):
        return []
    known = [*context.diners, *(Diner(id=name, name=name, is_child=True) for name in children)]
    context = replace(context, diners=known)
    told = by_template(asked.sentence, context) or someone_does_not_eat(asked.sentence, context)
    return [SetFamily(people=tuple(Newcomer(name=name, is_child=True) for name in children)), *told]


@readers.answer(AskWhose)
def whose_it_is(text: str, asked: AskWhose, context: Context) -> Actions:
    if is_a_set_phrase(text, context.language) or not (company := context.company(text, is_command=True)):
        return []
    return [ClaimHold(hold=asked.hold, people=adding(company).people, needs=company.needs)]


def someone_does_not_eat(text: str, context: Context) -> Actions:
    """Only where the name is surely one: a sentence may as well open with "Careful"."""
    company = context.company(text)
    if not company or company.needs == NOTHING or not company.is_sure:
        return []
    return [adding(company).but(comes=company.for_tonight)]


def children_with_no_names(text: str, context: Context) -> Actions:
    if not speaks_of("children", text, context.language) or any(
        diner.is_child and diner.regular for diner in context.diners
    ):
        return []
    out = [phrase.slots["who"] for phrase in phrases(text, context.language, "table.out")]
    is_read = any(read_company(said, context.language, (), children=[context.name]) for said in (text, *out))
    return [AskWho(sentence=text)] if is_read else []


def comes(slots: Slots, context: Context, kind: MealKind = MealKind.DINNER) -> Actions:
    """A name that is not a sure one needs a capital or a diet. Of "Jo and Sam, she's vegan" he asks whose that is."""
    who, more, day = slots["who"], slots.get("more", ""), _day(slots, context)
    if not more and "," in who:
        who, _, more = who.rpartition(",")
    company, also = context.company(f"{who}, {more}"), Actions()
    if not company and day and (company := context.company(who)):
        company, also = _with_what_follows(company, more, _if_later(day, context), context)
    if not (company and day and (company.has_capitals or company.needs != NOTHING)):
        return []
    guests = adding(company, is_visiting=True).but(day=_if_later(day, context), kind=kind)
    return [guests, *also] if company.people else also


readers.phrase("table.comes")(comes)
readers.phrase("table.comes_later")(comes)
readers.phrase("table.comes_to_lunch")(partial(comes, kind=MealKind.LUNCH))


def _with_what_follows(
    company: Company, more: str, day: date | None, context: Context
) -> tuple[Company | None, Actions]:
    """A diet of someone among them, or how many that makes on a later day."""
    if (needs := read_needs(more, context.language)) and needs != NOTHING and company.people[1:]:
        return company, [NameHeldFoods(hold="", needs=needs)]
    if day and (count := _head_count(more, context)):
        return company, [SetDayDiners(day=day, diners=count)]
    if (some := context.company(more)) and some.needs != NOTHING:  # "i nonni, la nonna Franca è celiaca"
        roles = {one.role.lower() for one in some.people}
        others = tuple(one for one in company.people if one.name or one.role.lower() not in roles)
        if len(others) + len(some.people) == len(company.people):
            return replace(company, people=others), [adding(some, is_visiting=True).but(day=day)]
    return None, []


def _head_count(text: str, context: Context) -> int | None:
    heard = read_dinner(text, context.language) or Heard()
    count = heard.sure.dinner.diners
    return count if heard == Heard(sure=Told(dinner=DinnerChange(diners=count))) else None


def _surely_someone(slots: Slots, context: Context, *, is_visiting: bool = False) -> Actions:
    company = context.company(", ".join(slots.values()))
    return [adding(company, is_visiting=is_visiting)] if company and company.is_sure else []


readers.phrase("table.child")(_surely_someone)
readers.phrase("table.arrives")(partial(_surely_someone, is_visiting=True))


@readers.phrase("table.somebody")
def somebody_unnamed(slots: Slots, context: Context) -> Actions:
    needs = read_needs(slots["needs"], context.language)
    heard = read_dinner(slots["dinner"], context.language) if "dinner" in slots else Heard()
    if not needs or not heard or heard != Heard(sure=Told(dinner=heard.sure.dinner.but(drop_diets=frozenset()))):
        return []
    if "whose" in slots and not those_called(context.diners, slots["whose"]):
        return []
    tonight = [SetTonight(**heard.sure.dinner.model_dump(exclude={"drop_diets"}))] if heard.sure else []
    one = AddDiners(people=(Newcomer(name=""),), needs=needs)
    return [*tonight, one] if heard.sure.dinner.add_diners > 0 else [one, *tonight]  # not one more than was counted


@readers.phrase("table.party")
def party(slots: Slots, context: Context) -> Actions:
    """ "Friends over tomorrow, 4 extra, one is gluten free"."""
    counts = [whole_number(slots[key], context.language) for key in ("all", "extra", "children") if key in slots]
    count, day = sum(filter(None, counts)), _day(slots, context)
    needs = read_needs(slots["needs"], context.language) if "needs" in slots else NOTHING
    if not (all(counts) and needs and day) or len(slots.get("family", "").split()) > 2:
        return []
    one = [AddDiners(people=(Newcomer(name=""),), needs=needs, day=_if_later(day, context))] if needs != NOTHING else []
    if day == context.evening:
        return [] if "all" in slots else [SetTonight(add_diners=count), *one]
    return [SetDayDiners(day=day, diners=count) if "all" in slots else SetDayDiners(day=day, more=count), *one]


@readers.phrase("table.me_out")
def i_am_out(_: Slots, context: Context) -> Actions:
    return [CountOut(who=(context.speaker,))] if context.speaker in context.members else []


@readers.phrase("table.me_in")
def i_am_in(_: Slots, context: Context) -> Actions:
    return [CountIn(who=(context.speaker,))] if context.speaker in context.members else []


@readers.phrase("table.all_in")
def all_are_in(_: Slots, context: Context) -> Actions:
    who = tuple(diner.id for diner in context.diners if diner.regular)
    return [CountIn(who=who)] if who else []


@readers.phrase("table.out")
@readers.phrase("table.out_later")
def they_are_out(slots: Slots, context: Context) -> Actions:
    if not (day := _day(slots, context)) or not (who := context.diners_called(slots["who"])):
        return []
    return [CountOut(who=who, day=_if_later(day, context))]


@readers.phrase("table.out_until")
def they_are_away(slots: Slots, context: Context) -> Actions:
    """Whoever is away "till Thursday" is counted on Thursday, so that their allergy is too."""
    back, who = _day(slots, context), context.diners_called(slots["who"])
    days = [context.evening + timedelta(days=n) for n in range((back - context.evening).days if back and who else 0)]
    return [CountOut(who=who, day=_if_later(day, context)) for day in days] if len(days) <= _LONGEST_ABSENCE else []


@readers.phrase("table.may_eat")
def may_they_eat(slots: Slots, context: Context) -> Actions:
    """With nobody named, it is asked of all who eat tonight."""
    if not (who := context.diners_called(slots["who"]) if "who" in slots else ()) and "who" in slots:
        return []
    foods, dishes = _foods_meant(slots["food"], context), browsing.named(slots["food"], context.book, context.language)
    if foods:  # "the pot roast" is a cut, and also the dish that is about to be cooked
        to_cook = {*(card.recipe.dish for card in context.cards), *(meal.dish for meal in context.plan.meals)}
        dishes = [dish for dish in dishes if dish in to_cook]
    return [
        *(AskMayEatDish(who=who, dish=dish) for dish in dishes[:1]),
        *(AskMayEat(who=who, food=one) for one in foods),
    ]


@readers.phrase("table.may_eat_too")
def and_that(slots: Slots, context: Context) -> Actions:
    """ "And pesto?", straight after such a question."""
    last = [
        one for earlier in context.recent[:1] for one in earlier.actions if isinstance(one, AskMayEat | AskMayEatDish)
    ]
    return [AskMayEat(who=one.who, food=food) for one in last[:1] for food in _foods_meant(slots["food"], context)]


@readers.phrase("table.may_i_eat")
def may_i_eat(slots: Slots, context: Context) -> Actions:
    """Of a food in stock, someone with no allergy and nothing else that rules it out is asking if it is still good."""
    needs = of_the_speaker(context)
    foods = [
        food
        for food in _foods_meant(slots["food"], context)
        if needs.allergens or needs.foods or objections(food, needs, context.labels) or not meant(context.pantry, food)
    ]
    return [AskMayEat(who=(context.speaker,), food=food) for food in foods if context.speaker in context.members]


def _foods_meant(text: str, context: Context) -> list[FoodId]:
    """With leftover chili in the house, "the chili" is that dish and not the pepper."""
    if len(said := diets.items(text)) != 1:
        return []
    dishes = replace(read_portions(said[0], context.language, context.today), is_marked=True).among(context.pantry)
    food = own_food(said[0]) if own_food(said[0]) in context.pantry else exactly_called(said[0], context.language)
    is_in_too = food and (not dishes or food in context.pantry)
    return [*dishes, *([food] if food and is_in_too else [])] or _in_stock_as(said[0], context)


def _in_stock_as(name: str, context: Context) -> list[FoodId]:
    """ "The butter pecan" is the butter pecan ice cream."""
    words = f" {stems(without_article(name, context.language))} "
    return [
        *dict.fromkeys(lot.food for lot in context.pantry.lots.values() if lot.name and words in f" {stems(lot.name)} ")
    ]


def of_the_speaker(context: Context) -> Restrictions:
    """With what others have told of them."""
    told = next((one.restrictions for one in context.diners if one.id == context.speaker), NOTHING)
    return context.person.restrictions | told


@readers.phrase("table.remove")
def remove(slots: Slots, context: Context) -> Actions:
    return [RemoveDiner(who=who) for who in _named_guests(slots, context)]


@readers.phrase("table.visitor")
def only_visits(slots: Slots, context: Context) -> Actions:
    return [SetRegular(who=who, regular=False)] if (who := _named_guests(slots, context)) else []


@readers.phrase("table.regular")
def lives_here(slots: Slots, context: Context) -> Actions:
    return [SetRegular(who=who, regular=True)] if (who := _named_guests(slots, context)) else []


@readers.phrase("table.drop")
def eats_it_now(slots: Slots, context: Context) -> Actions:
    who, dropped = context.diners_called(slots["who"]), diets.read_list(slots["what"], context.language, diets.anything)
    is_one_other = len(who) == 1 and who[0] != context.speaker
    return [DropDinerRestrictions(who=who[0], needs=dropped)] if is_one_other and dropped else []


@readers.phrase("table.only_dislikes")
def it_is_no_allergy(slots: Slots, context: Context) -> Actions:
    """The dislike is noted at once, and the allergy goes at a yes."""
    what, who = slots["what"], context.diners_called(slots["who"]) if "who" in slots else (context.speaker,)
    disliked, allergy = (diets.read_list(what, context.language, one) for one in (diets.dislike, diets.allergy))
    if not (disliked and allergy and len(who) == 1):
        return []
    if who == (context.speaker,):
        own = [DropRestrictions(needs=allergy)] if of_the_speaker(context) & allergy != NOTHING else []
        return [AddRestrictions(needs=disliked), *own]
    named = tuple(Newcomer(name=one.name) for one in context.diners if one.id in who)
    return [AddDiners(people=named, needs=disliked, comes=False), DropDinerRestrictions(who=who[0], needs=allergy)]


@readers.phrase("table.everyone")
def nobody_here_eats(slots: Slots, context: Context) -> Actions:
    kind, what = next(iter(slots.items()))
    needs = diets.read_list(what, context.language, diets.not_eaten if kind == "foods" else diets.diet)
    return [RestrictEveryone(needs=needs)] if needs and (kind != "observed" or needs.diets <= OBSERVED) else []


@readers.phrase("family.members")
def family_listed(slots: Slots, context: Context) -> Actions:
    people = read_roster(slots.get("who") or f"{slots['role']} {slots['name']}", context.language) or []
    is_family = any(one.is_child or one.kind == "partner" for one in (people if "who" in slots else people[:1]))
    is_whole = all(one.name or "who" in slots for one in people)
    return [family] if is_family and is_whole and (family := family_of([Someone(kind="self"), *people])) else []


@readers.phrase("family.count")
def family_counted(slots: Slots, context: Context) -> Actions:
    """ "There's two of us" is the household as its first words, and later tonight's table."""
    is_new = context.usual_diners <= len(context.members) and not (context.dinners.dinners or context.pantry.lots)
    size = whole_number(slots["number"], context.language)
    return [SetFamily(size=size)] if size and is_new else []


def family_of(people: list[Someone], size: int | None = None, speaker: str = "") -> SetFamily | None:
    """None where they cannot be counted, or a name is in doubt. The speaker is one of "two adults"."""
    named, others = [one for one in people if one.name], [one for one in people if not one.name and one.kind != "self"]
    is_uncounted = any(one.is_a_group and not one.count and not (size and one.is_child) for one in others)
    if is_uncounted or not all(map(_has_a_name, named)) or len(named) > (size or len(named)):
        return None
    is_among_them = any(one.kind == "adults" for one in others) and not any(one.kind == "self" for one in people)
    adults = sum(one.count or 1 for one in others if not one.is_child)
    if is_among_them:  # and so are the adults who were named: "we're Jess and Mike, 2 adults"
        adults -= 1 + sum(not (one.is_child or one.kind or is_called(speaker, one.name)) for one in named)
    return SetFamily(
        size=size,
        people=tuple(newcomer(one, lives_here=False) for one in named),
        unnamed_children=sum(one.count or 1 for one in others if one.is_child),
        unnamed_adults=max(adults, 0),
    )


def _has_a_name(one: Someone) -> bool:
    return one.name[:1].isupper()


def _guests(text: str, context: Context) -> Actions:
    """A day is no part of a name: "giovedì Francesca" comes on Thursday."""
    for day, rest in days_off(text, context.language, context.today):
        is_a_name = read_needs(rest, context.language) is not None  # Domenica, celiaca
        if day > context.today and not is_a_name and (company := context.company(rest, is_command=True)):
            return [adding(company).but(day=day)]
    return [adding(company)] if (company := context.company(text, is_command=True)) else []


def adding(company: Company, *, is_visiting: bool = False) -> AddDiners:
    """A friend only visits. In doubt a newcomer eats here every night, so that their allergy does not lapse."""
    stays = not (is_visiting or company.for_tonight or all(is_a("outsiders", one.role) for one in company.people))
    people = tuple(newcomer(one, lives_here=stays or one.kind == "child") for one in company.people)
    return AddDiners(people=people, needs=company.needs)


def _named_guests(slots: Slots, context: Context) -> tuple[str, ...]:
    return tuple(who for who in context.diners_called(slots["who"]) if who not in context.members)


def _day(slots: Slots, context: Context) -> date | None:
    """Tonight where none is named; None for one that is past, or no day."""
    day = (
        read_day(slots["day"].removesuffix("'s"), context.language, context.today)
        if "day" in slots
        else context.evening
    )
    return day if day and day >= context.evening else None


def _if_later(day: date, context: Context) -> date | None:
    return day if day > context.evening else None
