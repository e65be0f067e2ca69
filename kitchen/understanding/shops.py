"""Reading a shop's own list, and where things are usually bought."""

from kitchen.actions.conversation import Confirm
from kitchen.actions.shopping import AddToList, SetUsualShop, ShowList
from kitchen.grammar.shops import any_shop, known_shop, shops_of
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Slots, readers
from kitchen.understanding.shopping import familiar, things_in


@readers.command("list")
def show(text: str, context: Context) -> Actions:
    return [ShowList(shop=any_shop(text, context.language))]


@readers.phrase("shop.list")
def show_its_list(slots: Slots, context: Context) -> Actions:
    """Whoever is in a shop that has no lines of its own wants the whole list."""
    shop = known_shop(slots["shop"], context.language)
    return [ShowList(shop=shop if shop in shops_of(context.shopping).values() else "")] if shop else []


@readers.phrase("shop.add")
def add(slots: Slots, context: Context) -> Actions:
    """A name that is new to him may be no shop ("the party list"): the things are listed, and the shop waits."""
    if shop := known_shop(slots["shop"], context.language):
        return [AddToList(things=things, shop=shop)] if (things := things_in(slots["things"], context)) else []
    shop, things = any_shop(slots["shop"], context.language), familiar(slots["things"], context)
    if not (shop and things):
        return []
    usual = SetUsualShop(foods=tuple(one.line.food for one in things), shop=shop)
    return [AddToList(things=things), Confirm(actions=(usual,))]


@readers.phrase("shop.usual")
def usually_bought(slots: Slots, context: Context) -> Actions:
    shop, things = any_shop(slots["shop"], context.language), familiar(slots["things"], context)
    return [SetUsualShop(foods=tuple(one.line.food for one in things), shop=shop)] if shop and things else []
