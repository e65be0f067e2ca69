"""A whole fridge that has gone off, which is binned only after a look at what that means."""

from collections.abc import Mapping

from bot.buttons import Button
from bot.feature import Feature
from bot.features.keeping.expiring import bin_lots
from bot.features.shopping.sheet import some_of
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.lots import amount_of, ticket, unchanged
from kitchen.food import Place
from kitchen.value import Refusal, Value

feature = Feature()

_MOST_SHOWN = 40


class _Spoilt(Value):
    tickets: tuple[str, ...]


@feature.phrase("fridge_spoilt")
async def ask_first(turn: Turn, _: Mapping[str, str]) -> bool:
    if not (lots := [lot for lot in turn.home.pantry.lots.values() if lot.place is Place.FRIDGE]):
        return False
    words, card = turn.words, await turn.keep(_Spoilt(tickets=tuple(map(ticket, lots))))
    lines = some_of(words, sorted(amount_of(turn, lot) for lot in lots), _MOST_SHOWN)
    yes, no = (
        Button(words("talk.yes"), "fridge_bin", card, "success"),
        Button(words("talk.no"), "fridge_keep", card, "danger"),
    )
    turn.say(join([words("stock.confirm.wasted"), words.bullets(lines)]), [[yes, no]])
    return True


@feature.button("fridge_bin")
async def confirmed(turn: Turn, card: str) -> None:
    """What was bought or changed since the question stays."""
    if spoilt := await turn.kept(_Spoilt, card):
        await turn.drop(card)
        if not (lots := [lot for named in spoilt.tickets if (lot := unchanged(turn, named))]):
            raise Refusal("keeping.gone")
        await bin_lots(turn, lots)


@feature.button("fridge_keep")
async def rejected(turn: Turn, card: str) -> None:
    if await turn.kept(_Spoilt, card):
        await turn.drop(card)
        turn.edit(turn.words("stock.nothing_booked"))
