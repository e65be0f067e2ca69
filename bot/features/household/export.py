"""`/export`: all that is kept of the household and the speaker, as one JSON document."""

import json

from pydantic import JsonValue

from bot.feature import Feature
from bot.notices.household import Exporting
from bot.rendering.markup import join
from bot.turn import Turn
from kitchen.actions.household import Export
from kitchen.importers.export_rows import exact
from kitchen.importers.export_rows import row as row
from kitchen.importers.own_export import FORMAT
from kitchen.lot import Lot

feature = Feature()


@feature.does(Export)
async def export(turn: Turn, _: Export) -> None:
    await send_export(turn)


async def send_export(turn: Turn, *, is_the_last: bool = False) -> None:
    """The last one has no buttons: they would act on the household that comes next."""
    exporting = await exported(turn)
    history = [entry.model_dump(mode="json", exclude_defaults=True) for entry in await turn.home.history()]
    content = json.dumps(exporting.sections | {"ledger": history}, ensure_ascii=False).encode()
    caption = [turn.words("stock.exported"), None if turn.caller.in_private else turn.words("importing.group_export")]
    turn.send_file(f"ubaldo-{turn.today}.json", content, join(caption), [] if is_the_last else [exporting.buttons])


async def exported(turn: Turn) -> Exporting:
    """Every section but the ledger."""
    lots = sorted(turn.home.pantry.lots.values(), key=lambda lot: (lot.food, lot.bought, lot.id))
    exporting = Exporting({"format": FORMAT, "pantry": [_lot(lot, turn.language) for lot in lots], "shopping": []})
    await turn.announce(exporting)
    exporting.sections["labels"] = {food: label.model_dump(mode="json") for food, label in turn.home.labels.items()}
    return exporting


def _lot(lot: Lot, language: str) -> dict[str, JsonValue]:
    details = lot.model_dump(mode="json", exclude={"id", "food", "quantity", "unit_price"})
    price = lot.unit_price and lot.quantity.amount and lot.unit_price * lot.quantity.amount
    return row(lot.food, lot.quantity, language) | details | {"price": exact(price)}
