"""The shopping list, for one thumb."""

from itertools import groupby

import htpy as h

from bot.screen.parts import Drawn, View, empty, group, link, rich, tabs
from bot.views.shopping import named
from kitchen.actions.screen import EditLine
from kitchen.actions.shopping import PutAway, RemoveFromList, TickLine
from kitchen.shopping.shopping_list import ListLine
from storage.records.shopping import list_for, shopping_list


async def lines(view: View) -> Drawn:
    home, groups = view.turn.home, []
    whole = shopping_list(home)
    shops = sorted({line.shop or home.dialect.shops.get(line.food, "") for line in whole.lines.values()} - {""})
    shop = view.query["shop"] if view.query.get("shop") in shops else ""
    shopping = list_for(home, shop)
    for aisle, there in groupby(shopping.in_walking_order(view.turn.language), lambda line: line.aisle):
        title = view.text(f"stock.aisle.{aisle}" if aisle else "list.not_food")
        groups.append(group(title, [await _row(view, line, shop) for line in there]))
    ticked, count = len(shopping.ticked()), len(shopping.lines)
    progress = h.label("#progress")[
        view("list.progress", ticked=ticked, count=count), h.progress(value=str(ticked), max=str(count))
    ]
    put_away = await view.button(
        view.text("list.button.put_away", count=len(whole.ticked())), PutAway(), "success closing"
    )
    body: h.Node = [
        view.adding("buy", view("list.example")),
        tabs(
            view("list.shop"), [(one or view("list.all"), link("list", shop=one), one == shop) for one in ("", *shops)]
        )
        if shops
        else None,
        [progress, groups] if groups else empty("🛒", view("list.empty")),
        put_away if whole.ticked() else None,
    ]
    return Drawn(view("tab.list"), body, live=2)


async def _row(view: View, line: ListLine, shop: str) -> h.Element:
    ticking = await view.does(TickLine(line=line.id, ticked=True, page=0))
    name = view.turn.words.name(line.food, line.name)
    details = None
    if view.query.get("open") == line.id:
        box = h.input(type="text", name="amount", placeholder=view.name(line.amounts[0]), required=True)
        details = h.form(".details", await view.does(EditLine(line=line.id)), id=f"details-{line.id}")[
            h.label(".field")[view("pantry.amount"), box], h.button(".success")[view("save")]
        ]
    return h.li(id=f"line-{line.id}")[
        h.form(".tick", ticking, id=f"tick-{line.id}", data_auto=True, data_tell="nothing")[
            h.label[
                h.input(type="checkbox", name="ticked", checked=line.ticked),
                h.span[rich(named(view.turn.words, line, says_where=not shop))],
            ]
        ],
        h.a(".button.quiet", view.unfolding("list", line.id), aria_label=view("pantry.amount_of", name=name))["✎"],
        await view.button("✕", RemoveFromList(foods=(line.food,)), "quiet", aria_label=view("list.drop", name=name)),
        details,
    ]
