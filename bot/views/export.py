"""A household and the speaker, as the sections of an export."""

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from bot.notices.household import Exporting
from bot.rendering.words import Words
from bot.turn import Turn
from kitchen import catalogue
from kitchen.importers.export_rows import exact, row
from kitchen.importers.own_export import FORMAT
from kitchen.lot import Lot


async def exported(turn: Turn) -> dict[str, JsonValue]:
    """Every section but the ledger."""
    lots = sorted(turn.home.pantry.lots.values(), key=lambda lot: (lot.food, lot.bought, lot.id))
    exporting = Exporting({"format": FORMAT, "pantry": [_lot(lot, turn.words) for lot in lots], "shopping": []})
    await turn.announce(exporting)
    return exporting.sections | {"labels": to_jsonable_python(turn.home.labels)}


def _lot(lot: Lot, words: Words) -> dict[str, JsonValue]:
    details = lot.model_dump(mode="json", exclude={"id", "food", "quantity", "unit_price", "name", "spot"})
    their_words = {"called": lot.name, "given": lot.quantity.given, "spot": lot.spot}
    details |= {key: word for key, word in their_words.items() if word}
    price = lot.unit_price and lot.quantity.amount and lot.unit_price * lot.quantity.amount
    name = lot.name or words.dialect.usual_names(catalogue.food(lot.food), words.language).plural
    return row(lot.food, lot.quantity, words.language) | details | {"name": name, "price": exact(price)}
