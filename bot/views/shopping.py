"""How the shopping list's lines read, and offering it what the pantry is running out of."""

from collections.abc import Collection, Iterable
from fractions import Fraction

from bot.buttons import Button
from bot.rendering.markup import Html, join
from bot.rendering.words import Words
from bot.turn import Turn
from bot.views.lists import in_a_line
from kitchen import catalogue
from kitchen.actions.shopping import ListShortfall, ShowList
from kitchen.food import Aisle, FoodId, Place
from kitchen.lot import Item
from kitchen.quantity import Unit
from kitchen.shopping.restocking import regulars, under_minimum
from kitchen.shopping.shopping_list import ListLine
from storage.records.shopping import minimums, shopping_list


def named(words: Words, line: ListLine, *, says_where: bool = True) -> Html:
    """2 onions + 300 g, 80 g of pasta (buy 500 g)."""
    bought = tuple(item.quantity for item in line.bought(words.dialect.pack(line.food))) if line.is_need else ()
    if bought and (can := next((one for one in line.amounts if one.unit is Unit.CONTAINER), None)):
        counts = [catalogue.food(line.food).convert(one, Unit.CONTAINER) for one in bought]
        if all(counts):  # 10 oz and 2 cans are 3 cans
            line = line.but(amounts=(bought := (can.but(amount=sum(filter(None, counts), Fraction())),)))
    is_a_pinch = line.aisle is Aisle.CONDIMENTS and line.amounts[0].unit is Unit.G
    first, *others = amounts = bought if bought and is_a_pinch else line.amounts  # nobody shops for 2.05 g of curry
    item = join(
        [
            words.portion(catalogue.food(line.food), first, line.name),
            *(words.amount(one, catalogue.food(line.food)) for one in others),
        ],
        " + ",
    )
    in_the_name = {*words.name(line.food, line.name).lower().split()}
    notes = [
        ", ".join(note for note in line.note.split(", ") if not {*note.lower().split()} <= in_the_name),
        words("list.frozen") if line.place is Place.FREEZER else None,
        words("list.buy", amounts=bought) if bought and bought != amounts else None,
        line.shop or words.dialect.shops.get(line.food) if says_where else None,
    ]
    return words("stock.line", item=item, notes=said) if (said := join(notes, ", ")) else item


def telling(words: Words, key: str, lines: Iterable[ListLine]) -> Html:
    """The message that names these lines, or nothing where there are none."""
    names = [named(words, line.but(is_need=False)) for line in lines]
    return words(key, lines=in_a_line(words, names)) if names else Html()


def list_button(words: Words) -> Button:
    return Button(words("list.button.open"), ShowList())


def restock_button(words: Words, items: Iterable[Item]) -> Button:
    return Button(words("list.button.restock"), ListShortfall(items=tuple(items)))


def running_low(turn: Turn) -> list[Item]:
    """What is under its minimum, and not listed."""
    least = minimums(turn.home)
    return shopping_list(turn.home).lacking(under_minimum(turn.home.pantry.safe(turn.today), least)) if least else []


async def suggest(turn: Turn, foods: Collection[FoodId], lines: list[str], buttons: list[list[Button]]) -> None:
    """Add to a message which of these foods are now worth buying, and a button that lists them."""
    words, least = turn.words, minimums(turn.home).keys()
    families = {family for food in foods for family in catalogue.lineage(food)}
    low = [item for item in running_low(turn) if item.food in families]
    gone = [food for food in foods if food not in turn.home.pantry and least.isdisjoint(catalogue.lineage(food))]
    usual = regulars(await turn.recent_entries(), turn.now) if gone else set()
    out = shopping_list(turn.home).lacking(Item(food=food) for food in sorted(gone) if food in usual)
    for key, items in (("list.under_minimum", low), ("list.run_out", out)):
        if items:
            lines.append(words(key, foods=in_a_line(words, [catalogue.food(item.food) for item in items])))
    if low or out:
        buttons.append([restock_button(words, [*low, *out])])
