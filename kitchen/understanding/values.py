"""Words as the value of an action's field. Each reader takes the whole text, or gives None."""

from collections.abc import Callable, Mapping
from datetime import date, datetime, timedelta
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from kitchen import catalogue
from kitchen.actions.action import Action
from kitchen.food import FoodId, Label
from kitchen.grammar import diets
from kitchen.grammar.amounts import read_quantity
from kitchen.grammar.days import read_day
from kitchen.grammar.labelling import read_label
from kitchen.grammar.plan import Request, read_meals, read_request
from kitchen.grammar.regions import read_country, read_currency
from kitchen.grammar.shopping import Wanted, read_wanted
from kitchen.grammar.sitting import read_appliances
from kitchen.grammar.when import read_due, read_errand
from kitchen.lexicon.durations import read_duration, read_minutes
from kitchen.lexicon.timewords import whole_number
from kitchen.lot import Item
from kitchen.people.task import Repeat
from kitchen.quantity import Quantity
from kitchen.recipe import Appliance, MealKind
from kitchen.restrictions import Restrictions
from kitchen.understanding.context import Context

ValueReader = Callable[[str, Context], object]

_LONGEST_NUMBER, _LONGEST_REPEAT = 6, 100  # characters


@cache
def reader_of(kind: type[Action], field: str) -> ValueReader:
    """By the field's name, where its type says too little."""
    hint = get_type_hints(kind)[field]
    if get_origin(hint) in (Union, UnionType):
        (hint,) = set(get_args(hint)) - {NoneType}
    return _BY_NAME.get(field) or BY_TYPE[hint]


def _item(text: str, context: Context) -> Item | None:
    """One food of the catalogue, which knows nothing of a household's own."""
    items = context.items(text)
    return items[0] if len(items) == 1 and items[0].food in catalogue.foods() else None


def _wanted(text: str, context: Context) -> Wanted | None:
    wanted, unread = read_wanted(text, context.language, context.today)
    return wanted[0] if len(wanted) == 1 and not unread else None


def _meals(text: str, context: Context) -> tuple[MealKind, ...] | None:
    meals, _, rest = read_meals(text, context.language)
    return meals if meals and read_request(rest, context.language, context.today) == Request() else None


def _number(text: str, _: Context) -> int | None:
    """Of an entry in a list: "3", "#3"."""
    digits = text.lstrip("#")
    return int(digits) if digits.isdecimal() and len(digits) <= _LONGEST_NUMBER else None


BY_TYPE: Mapping[Any, ValueReader] = {
    str: lambda text, _: text,
    int: lambda text, context: whole_number(text, context.language),
    date: lambda text, context: read_day(text, context.language, context.today),
    datetime: lambda text, context: errand.due if (errand := read_due(text, context.language, context.now)) else None,
    timedelta: lambda text, context: read_duration(text, context.language),
    Repeat: lambda text, context: read_errand(text[:_LONGEST_REPEAT], context.language, context.now).repeat,
    Quantity: lambda text, context: read_quantity(text, context.language),
    Label: lambda text, context: read_label(text, context.language, context.labels),
    Restrictions: lambda text, context: diets.read_list(text, context.language, diets.anything),
    Wanted: _wanted,
    Item: _item,
    FoodId: lambda text, context: item.food if (item := _item(text, context)) else None,
    tuple[Item, ...]: lambda text, context: context.items(text) or None,
    tuple[FoodId, ...]: lambda text, context: context.foods(text) or None,
    tuple[MealKind, ...]: _meals,
    tuple[Appliance, ...]: lambda text, context: read_appliances(text, context.language) or None,
}
_BY_NAME: Mapping[str, ValueReader] = {
    "minutes": lambda text, context: read_minutes(text, context.language),
    "weekend_minutes": lambda text, context: read_minutes(text, context.language),
    "number": _number,
    "who": lambda text, context: context.diners_called(text) or None,
    "language": lambda text, _: diets.meaning("languages", text),
    "country": lambda text, _: read_country(text),
    "currency": lambda text, _: read_currency(text),
}
