"""The pantry, where a lot is corrected as it stands, and the labels of its unknown foods."""

from datetime import date
from functools import cache
from itertools import groupby

import htpy as h

from bot.rendering.markup import plain
from bot.screen.pages.preview import open_previews
from bot.screen.parts import Drawn, View, chip, choosing, empty, group, link, tabs
from bot.views.lots import briefly, ticket
from bot.views.screen import amount_box, places
from kitchen import catalogue
from kitchen.actions.keeping import RemoveLots
from kitchen.actions.screen import EditLots, LabelFoods
from kitchen.food import Aisle, Allergen, FoodId, Origin, Place
from kitchen.grammar.labelling import is_unknown
from kitchen.lexicon.text import fold
from kitchen.lot import Lot
from kitchen.quantity import SOME
from kitchen.stock.watch import expiring

_AT_FIRST = 100  # lots; the rest are a search or a tap away
_SOON_DAYS = 3
_ORDERS = ("place", "aisle", "date")
_SIGNS = {Place.FRIDGE: "🧊", Place.FREEZER: "❄️", Place.CUPBOARD: "🥫"}
_WALK = {heading: at for at, heading in enumerate((*Place, *Aisle))}


async def lots(view: View) -> Drawn:
    turn, query = view.turn, view.query
    by, wanted = query["by"] if query.get("by") in _ORDERS else "place", fold(query.get("q", "")).split()
    due = {lot.id for lot in expiring(turn.home.pantry, turn.today, _SOON_DAYS)}
    names = {lot.id: view.name(lot.but(quantity=SOME)) for lot in turn.home.pantry.lots.values()}

    def is_wanted(lot: Lot) -> bool:
        """By its kinds too: cheddar is cheese."""
        called = fold(" ".join([names[lot.id], *map(turn.words.name, catalogue.lineage(lot.food))]))
        return all(word in called for word in wanted)

    found = [lot for lot in turn.home.pantry.lots.values() if not wanted or is_wanted(lot)]

    @cache
    def heading(kind: Place | Aisle, spot: str) -> tuple[int, bool, str]:
        return (
            _WALK[kind],
            bool(spot),
            _called(view, kind, spot) if isinstance(kind, Place) else view.text(f"stock.aisle.{kind}"),
        )

    def under(lot: Lot) -> tuple[int, bool, str]:
        if by == "date":
            return 0, lot.id not in due, view("pantry.first" if lot.id in due else "pantry.later")
        return heading(catalogue.food(lot.food).aisle, "") if by == "aisle" else heading(lot.place, lot.spot)

    found.sort(key=lambda lot: (under(lot), by == "date" and (lot.expires or date.max), fold(names[lot.id]), lot.id))
    shown, groups = found[: view.number("most") or _AT_FIRST], []
    for (*_, title), there in groupby(shown, under):
        groups.append(group(title, [await _row(view, lot, names[lot.id], lot.id in due) for lot in there]))
    notices = [(view("preview.waiting"), link("preview", card=card)) for card in await open_previews(turn)]
    if unknown := _unknown(view):
        notices.append((view("labels.waiting", count=len(unknown)), link("pantry.labels")))
    finding = [
        view.search("pantry", view("pantry.search", count=len(names)), by=by),
        tabs(view("pantry.order"), [(view(f"pantry.by.{one}"), link("pantry", by=one), one == by) for one in _ORDERS]),
    ]
    body = [
        view.adding("add", view("pantry.example")),
        h.div("#notices")[[h.a(".notice", href=href)[text] for text, href in notices]],
        finding if names else None,
        groups or empty("🥫", view("nothing_found" if names else "pantry.empty")),
        view.more("pantry", len(found) - len(shown), len(shown)),
        await _for_the_selected(view),
    ]
    return Drawn(view("tab.pantry"), body, live=5)


async def labels(view: View) -> Drawn:
    if not (foods := _unknown(view)):
        return Drawn(view("labels.title"), empty("🏷", view.text("label.all_known")))
    parts = {
        "foods": [chip(view.name(catalogue.food(food)), "foods[]", food) for food in foods],
        "allergens": [chip(view.text(f"person.allergen.{one}"), "allergens[]", one) for one in Allergen],
        "origin": [chip(view.text(f"label.origin.{one}"), "origin", one, kind="radio") for one in Origin],
    }
    form = h.form("#labels.card.padded", await view.does(LabelFoods()))[
        [h.fieldset[h.legend[view(f"labels.{name}")], chips] for name, chips in parts.items()],
        h.button(".success")[view.text("label.button.done")],
    ]
    return Drawn(view("labels.title"), form)


def _unknown(view: View) -> list[FoodId]:
    known = view.turn.home.labels
    return sorted(food for food in view.turn.home.pantry.foods() if is_unknown(food, known))


async def _row(view: View, lot: Lot, name: str, is_due: bool) -> h.Element:
    is_open, (number, unit, _), named = view.query.get("open") == lot.id, amount_box(view.turn.words, lot), ticket(lot)
    notes = (
        plain(briefly(view.turn, lot.but(quantity=SOME), says_where=view.query.get("by", "place") != "place"))
        .removeprefix(name)
        .strip(" ()")
    )
    editing = await view.does(EditLots(tickets=(named,)))
    box = h.input(
        type="text",
        name="amount",
        value=number,
        placeholder=view.text("amounts.some"),
        inputmode="decimal",
        enterkeyhint="next",
        aria_label=view("pantry.amount_of", name=name),
    )
    return h.li(id=f"lot-{lot.id}")[
        h.input(type="checkbox", form="selected", name="tickets[]", value=named, aria_label=name),
        h.a(".what", view.unfolding("pantry", lot.id))[name, h.small(class_={"due": is_due})[notes]],
        h.form(".amount", editing, id=f"amount-{lot.id}", data_auto=True)[h.label[box, h.span[unit]]],
        await _details(view, lot, editing) if is_open else None,
    ]


async def _details(view: View, lot: Lot, editing: dict[str, str]) -> h.Element:
    others = {
        name: _called(view, *where) for name, where in places(view.turn.words).items() if where != (lot.place, lot.spot)
    }
    return h.form(".details", editing, id=f"details-{lot.id}")[
        h.label(".field")[
            view("pantry.amount"), h.input(type="text", name="amount", placeholder=view.name(lot.quantity))
        ],
        choosing(view("pantry.place"), "place", {"": _called(view, lot.place, lot.spot)} | others, ""),
        h.label(".field")[view("pantry.date"), h.input(type="date", name="expires", value=str(lot.expires or ""))],
        h.button(".success")[view("save")],
        await _ways_out(view, (ticket(lot),), "button"),
    ]


async def _for_the_selected(view: View) -> h.Element:
    """The style sheet shows it while any lot is selected."""
    moves = [
        h.button(await view.does(EditLots(place=name)))[_called(view, *where)]
        for name, where in places(view.turn.words).items()
    ]
    clear = h.button(type="reset")[view("pantry.unselect")]
    return h.form("#selected", aria_label=view("pantry.selected"))[moves, await _ways_out(view, (), "submit"), clear]


async def _ways_out(view: View, tickets: tuple[str, ...], kind: str) -> list[h.Element]:
    return [
        h.button(await view.does(RemoveLots(tickets=tickets, wasted=way == "bin")), type=kind, class_=style)[
            view.text(f"keeping.button.{way}")
        ]
        for way, style in (("eat", None), ("bin", "danger"))
    ]


def _called(view: View, place: Place, spot: str) -> str:
    return f"{_SIGNS[place]} {spot.capitalize() or view(f'place.{place}')}"
