"""Reading a look at the stock: `/pantry`, `/history`, "how many eggs?"."""

from kitchen import catalogue
from kitchen.actions.pantry import ShowHistory, ShowPantry
from kitchen.grammar.asking import read_asked
from kitchen.grammar.groceries import exactly_called
from kitchen.stock.booking import meant
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Slots, readers

readers.always("history", ShowHistory())


@readers.command("pantry")
def pantry(text: str, context: Context) -> Actions:
    return how_much({"food": text}, context) or [ShowPantry()]


@readers.phrase("how_much")
def how_much(slots: Slots, context: Context) -> Actions:
    foods = read_asked(slots["food"], context.pantry, context.language, context.today)
    return [ShowPantry(foods=tuple(foods))] if foods else []


@readers.phrase("only_a_food")
def only_a_food(slots: Slots, context: Context) -> Actions:
    """ "Uova?" asks for the stock, where "pizza?" proposes a dinner."""
    food = exactly_called(slots["food"], context.language)
    if not food or (catalogue.food(food).contains and not meant(context.pantry, food)):
        return []
    return [ShowPantry(foods=(food,))]
