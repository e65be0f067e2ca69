"""The shopping list, for one thumb."""

from itertools import groupby

import htpy as h

from bot.screen.parts import Drawn, View, empty, group, rich
from bot.views.shopping import named
from kitchen.actions.shopping import PutAway, RemoveFromList, TickLine
from kitchen.shopping.shopping_list import ListLine
from storage.records.shopping import shopping_list


async def lines(view: View) -> Drawn:
    shopping, groups = shopping_list(view.turn.home), []
    for aisle, there in groupby(shopping.in_walking_order(view.turn.language), lambda line: line.aisle):
        title = view.text(f"stock.aisle.{aisle}" if aisle else "list.not_food")
        groups.append(group(title, [await _row(view, line) for line in there]))
    ticked, count = len(shopping.ticked()), len(shopping.lines)
    progress = h.label("#progress")[
        view("list.progress", ticked=ticked, count=count), h.progress(value=str(ticked), max=str(count))
    ]
    put_away = await view.button(view.text("list.button.put_away", count=ticked), PutAway(), "success closing")
    body: h.Node = [
        view.adding("buy", view("list.example")),
        [progress, groups] if groups else empty("🛒", view("list.empty")),
        put_away if ticked else None,
    ]
    return Drawn(view("tab.list"), body, live=2)


async def _row(view: View, line: ListLine) -> h.Element:
    ticking = await view.does(TickLine(line=line.id, ticked=True, page=0))
    dropping = view("list.drop", name=view.turn.words.name(line.food, line.name))
    return h.li(id=f"line-{line.id}")[
        h.form(".tick", ticking, id=f"tick-{line.id}", data_auto=True, data_tell="nothing")[
            h.label[
                h.input(type="checkbox", name="ticked", checked=line.ticked), h.span[rich(named(view.turn.words, line))]
            ]
        ],
        await view.button("✕", RemoveFromList(foods=(line.food,)), "quiet", aria_label=dropping),
    ]
