"""`/export`: all that is kept of the household and the speaker, as one JSON document."""

import json

from bot.buttons import Button
from bot.feature import Feature
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.export import exported
from kitchen.actions.household import Export
from kitchen.actions.imports import SendSpreadsheet

feature = Feature()


@feature.does(Export)
async def export(turn: Turn, _: Export) -> None:
    await send_export(turn)


async def send_export(turn: Turn, *, is_the_last: bool = False) -> None:
    """The last one has no buttons: they would act on the household that comes next."""
    sections, sheet = await exported(turn), Button(turn.words("importing.sheet.button"), SendSpreadsheet())
    history = [entry.model_dump(mode="json", exclude_defaults=True) for entry in await turn.home.history()]
    content = json.dumps(sections | {"ledger": history}, ensure_ascii=False).encode()
    caption = [turn.words("stock.exported"), None if turn.caller.in_private else turn.words("importing.group_export")]
    turn.send_file(f"ubaldo-{turn.today}.json", content, join(caption), [] if is_the_last else [[sheet]])
