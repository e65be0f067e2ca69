"""`/label`: saying what an unknown food holds, so that it can be served to someone with a diet or an allergy."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import replace

from agent.dinner import NothingToCook
from agent.tools.dinner import NoLongerFits
from bot.buttons import Button, Keyboard
from bot.feature import Feature
from bot.features.meals.rechecking import table_changed
from bot.features.pantry.questions import finished
from bot.notices.meals import CardDrawn
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.people import ticked
from kitchen import catalogue
from kitchen.food import OWN, Allergen, FoodId, Label, Origin
from kitchen.grammar.groceries import read_items
from kitchen.grammar.labelling import is_unknown, read_label, wants_a_label
from kitchen.recipes import staples
from kitchen.value import Refusal, Value
from storage.home import LABELS
from storage.records.households import add_to_label
from storage.records.table import order_for

feature = Feature()

_ON_A_CARD = 2
_IN_A_LIST = 12


class _Form(Value):
    """What has been ticked so far. None of it counts until it is confirmed."""

    food: FoodId
    allergens: frozenset[Allergen] = frozenset()
    origin: Origin | None = None


@feature.command("label")
async def label(turn: Turn, text: str) -> None:
    name, _, parts = text.partition(":")
    if not text:
        unknown = [food for food in turn.home.pantry.foods() if is_unknown(food, turn.home.labels)]
        turn.say(turn.words("label.which" if unknown else "label.all_known"), await _offers(turn, unknown[:_IN_A_LIST]))
    elif not (food := _food(turn, name)):
        raise Refusal("label.not_there", name=name[:60])
    elif not parts.strip():
        await (_ask if is_unknown(food, turn.home.labels) else _show)(turn, food)
    elif not await _told(turn, food, parts):
        raise Refusal("label.not_understood", food=catalogue.food(food))


@feature.hears(CardDrawn)
async def offer_on_the_card(turn: Turn, drawn: CardDrawn) -> None:
    drawn.lines.extend(await _staples_out(turn))
    if foods := await _left_out(turn, turn.home.pantry.foods(), _ON_A_CARD):
        drawn.lines.append(turn.words("label.left_out", foods=[*map(catalogue.food, foods)]))
        drawn.buttons.extend(replace(row[0], style="primary") for row in await _offers(turn, foods))


@feature.hears(NothingToCook)
async def offer_where_nothing_is_left(turn: Turn, nothing: NothingToCook) -> None:
    if lines := await _staples_out(turn):
        turn.say(join(lines))
    await _offer(turn, nothing.left_out)


@feature.hears(NoLongerFits)
async def offer_where_a_card_failed(turn: Turn, unfit: NoLongerFits) -> None:
    await _offer(turn, dict.fromkeys(fault.food for fault in unfit.faults if fault.food))


@feature.phrase("label.holds")
async def said_what_it_holds(turn: Turn, slots: Mapping[str, str]) -> bool:
    food = _food(turn, slots["food"])
    # Of a food that he knows, "the pizza is made with ham" tells of one dinner and not of every pizza.
    if not food or not (catalogue.food(food).is_own or food in turn.home.pantry):
        return False
    if not await _told(turn, food, slots["parts"]):
        raise Refusal("label.not_understood", food=catalogue.food(food))
    return True


@feature.phrase("label.free")
async def said_it_holds_none(turn: Turn, slots: Mapping[str, str]) -> bool:
    if food := _food(turn, slots["food"]):
        await _keep(turn, food, Label(allergens=frozenset()))
    return bool(food)


@feature.phrase("label.ask")
async def asked_what_it_holds(turn: Turn, slots: Mapping[str, str]) -> bool:
    if food := _food(turn, slots["food"]):
        await (_ask if is_unknown(food, turn.home.labels) else _show)(turn, food)
    return bool(food)


@feature.answer("label")
async def answered_in_words(turn: Turn, food: str, text: str) -> bool:
    return await _told(turn, FoodId(food), text)


@feature.button("label.ask")
async def ask_tapped(turn: Turn, form_id: str) -> None:
    await _ask(turn, (await _form(turn, form_id)).food)


@feature.button("label.tick")
async def tick(turn: Turn, argument: str) -> None:
    form_id, kind, value = argument.split(":")
    form = await _form(turn, form_id)
    if kind == "origin":
        form = form.but(origin=Origin(value))
    else:
        one = {Allergen(value)}
        form = form.but(allergens=form.allergens | one if kind == "with" else form.allergens - one)
    await turn.keep(form, form_id)
    turn.edit(*_drawn(turn, form, form_id))


@feature.button("label.done")
async def done(turn: Turn, form_id: str) -> None:
    if form := await turn.kept(_Form, form_id):
        await turn.drop(form_id)
        await _keep(turn, form.food, Label(allergens=form.allergens, origin=form.origin))


@feature.button("label.no_food")
async def no_food(turn: Turn, form_id: str) -> None:
    turn.take_buttons()
    await finished(turn, (await _form(turn, form_id)).food)


@feature.button("label.clear")
async def clear(turn: Turn, form_id: str) -> None:
    food = (await _form(turn, form_id)).food
    if turn.home.drawer.shelf(LABELS).pop(food, None):
        turn.edit(turn.words("label.cleared", food=catalogue.food(food)))
        await table_changed(turn)


def _food(turn: Turn, name: str) -> FoodId | None:
    """A food of the catalogue, or one that the household has or has labelled."""
    groceries = read_items(name, turn.language, turn.today)
    foods = [item.food for item in (*groceries.items, *(doubt.item for doubt in groceries.doubts))]
    if len(foods) != 1 or groceries.unread:
        return None
    return (
        foods[0]
        if any(foods[0] in there for there in (turn.home.pantry, turn.home.labels, catalogue.foods()))
        else None
    )


async def _left_out(turn: Turn, foods: Iterable[FoodId], most: int) -> list[FoodId]:
    if not (own := [food for food in foods if catalogue.food(food).is_own]):
        return []
    order = await order_for(turn)
    return [food for food in own if wants_a_label(food, order.restrictions, order.labels)][:most]


async def _staples_out(turn: Turn) -> list[Html]:
    return [
        turn.words("label.staple_out", staple=catalogue.food(staple), foods=[*map(catalogue.food, held)])
        for staple, held in staples.checked(turn.home.pantry, await order_for(turn)).out.items()
    ]


async def _offer(turn: Turn, foods: Iterable[FoodId]) -> None:
    if wanting := await _left_out(turn, foods, _IN_A_LIST):
        turn.say(turn.words("label.left_out", foods=[*map(catalogue.food, wanting)]), await _offers(turn, wanting))


async def _offers(turn: Turn, foods: Iterable[FoodId]) -> list[list[Button]]:
    return [
        [Button(turn.words("label.button.ask", food=catalogue.food(food)), "label.ask", await _handle(turn, food))]
        for food in foods
    ]


async def _handle(turn: Turn, food: FoodId) -> str:
    """A food's name may be too long for a button."""
    return await turn.keep(_Form(food=food), hashlib.blake2s(food.encode(), digest_size=6).hexdigest())


async def _form(turn: Turn, form_id: str) -> _Form:
    if not (form := await turn.kept(_Form, form_id)):
        raise Refusal("label.too_old")
    return form


async def _ask(turn: Turn, food: FoodId) -> None:
    form = _Form(food=food, allergens=turn.home.labels.get(food, Label()).allergens or frozenset())
    turn.say(*_drawn(turn, form, await turn.keep(form)))
    turn.expect("label", food)


def _drawn(turn: Turn, form: _Form, form_id: str) -> tuple[Html, Keyboard]:
    words = turn.words
    allergens = [
        Button(
            ticked(words, words(f"person.allergen.{one}"), one in form.allergens),
            "label.tick",
            f"{form_id}:{'without' if one in form.allergens else 'with'}:{one}",
        )
        for one in Allergen
    ]
    origins = [
        Button(ticked(words, words(f"label.origin.{one}"), one is form.origin), "label.tick", f"{form_id}:origin:{one}")
        for one in Origin
    ]
    finish = Button(
        words("label.button.done" if form.allergens else "label.button.none"), "label.done", form_id, "success"
    )
    how = None if turn.caller.in_private else words("family.reply_here")
    return join([words("label.ask", food=catalogue.food(form.food)), how]), [
        allergens,
        origins,
        [Button(words("label.button.no_food"), "label.no_food", form_id)] if form.food.startswith(OWN) else [],
        [finish],
    ]


async def _told(turn: Turn, food: FoodId, text: str) -> bool:
    if said := read_label(text, turn.language, turn.home.labels):
        await _keep(turn, food, said)
    return bool(said)


async def _keep(turn: Turn, food: FoodId, said: Label) -> None:
    add_to_label(turn.home, food, said)
    await _show(turn, food)
    await table_changed(turn)


async def _show(turn: Turn, food: FoodId) -> None:
    words, known, said = turn.words, catalogue.food(food), turn.home.labels.get(food)
    label = said or Label()
    held = (known.allergens or frozenset()) | (label.allergens or frozenset())
    allergens = [words(f"person.allergen.{one}") for one in Allergen if one in held]
    parts = sorted(words.of(catalogue.food(part)) for part in known.contains | label.contains)
    lines = [
        words("label.title", food=known),
        words("label.parts", foods=parts) if parts else None,
        words("label.allergens", names=allergens) if allergens else words("label.no_allergens"),
        words("label.origin_unknown") if not (known.origin or label.origin) else None,
        words("label.anything_else"),
    ]
    wrong = [Button(words("label.button.clear"), "label.clear", await _handle(turn, food), "danger")] if said else []
    turn.edit(join(lines), [[Button(words("dinner.button.cook"), "cook"), *wrong]])
