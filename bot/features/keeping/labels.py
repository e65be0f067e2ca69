"""`/label`: saying what an unknown food holds, so that it can be served to someone with a diet or an allergy."""

from collections.abc import Iterable
from dataclasses import replace

from agent.dinner import NothingToCook
from agent.second_audit import NoLongerFits
from bot.buttons import Button, Keyboard
from bot.execute import NeedsAYes, do
from bot.feature import Feature
from bot.notices.meals import CardDrawn
from bot.notices.people import TableChanged
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.buttons import choices, cook_button, label_button, tick_box
from bot.views.names import would_be_served
from bot.views.people import allergen_names
from kitchen import catalogue
from kitchen.actions.action import Source
from kitchen.actions.keeping import ClearLabel, FinishLabel, LabelFood, LowerLabel, ShowLabel, TickLabel
from kitchen.actions.pantry import FinishStock
from kitchen.audit import staples
from kitchen.cookbook.wish import Wish
from kitchen.food import OWN, Allergen, FoodId, Label, Origin
from kitchen.grammar.labelling import is_unknown, wants_a_label
from kitchen.lexicon import kinship
from kitchen.lot import Item
from kitchen.value import Value
from storage.home import LABELS
from storage.records.table import order_for

feature = Feature()

_ON_A_CARD = 2
_IN_A_LIST = 12


class _Form(Value):
    """What has been ticked so far. None of it counts until it is confirmed."""

    food: FoodId
    allergens: frozenset[Allergen] = frozenset()
    origin: Origin | None = None


@feature.does(ShowLabel)
async def show_label(turn: Turn, show: ShowLabel) -> None:
    labels = turn.home.labels
    if not show.food:
        unknown = [food for food in turn.home.pantry.foods() if is_unknown(food, labels)]
        turn.say(turn.words("label.which" if unknown else "label.all_known"), _offers(turn, unknown[:_IN_A_LIST]))
    elif is_unknown(show.food, labels):
        form = _Form(food=show.food, allergens=labels.get(show.food, Label()).allergens or frozenset())
        turn.say(*_drawn(turn, form, await turn.keep(form)))
        turn.ask("", about=LabelFood(food=show.food, label=Label()))
    else:
        _show(turn, show.food)


@feature.does(TickLabel)
async def tick(turn: Turn, tap: TickLabel) -> None:
    form = await turn.reopen(_Form, tap.card, "label.too_old")
    if isinstance(tap.box, Origin):
        form = form.but(origin=tap.box)
    else:
        form = form.but(allergens=form.allergens | {tap.box} if tap.ticked else form.allergens - {tap.box})
    await turn.keep(form, tap.card)
    turn.edit(*_drawn(turn, form, tap.card))


@feature.does(FinishLabel)
async def finish(turn: Turn, tap: FinishLabel) -> None:
    """The tap confirms a form that the person has in front of them."""
    form = await turn.reopen(_Form, tap.card, "label.too_old")
    await turn.drop(tap.card)
    said = LabelFood(food=form.food, label=Label(allergens=form.allergens, origin=form.origin))
    await do(turn, await _lowering(turn, said) or said, Source.CONFIRMED)


@feature.does(LabelFood)
async def add_to_label(turn: Turn, said: LabelFood) -> None:
    """What was unknown may now be served, so only a person's word will do. One yes is asked for, not two."""
    if lowering := await _lowering(turn, said):
        await do(turn, lowering)
    elif turn.source is Source.MODEL:
        raise NeedsAYes
    else:
        await _relabel(turn, said.food, turn.home.labels.get(said.food, Label()) | said.label)


async def _lowering(turn: Turn, said: LabelFood) -> LowerLabel | None:
    """Where the label would bring its food to a table that had to do without it."""
    food, labels = said.food, turn.home.labels
    labels[food] = labels.get(food, Label()) | said.label
    return LowerLabel(food=food, label=labels[food]) if await would_be_served(turn, food, food, labels) else None


@feature.does(ClearLabel)
async def clear(turn: Turn, asked: ClearLabel) -> None:
    """A food of the household's own becomes unknown, which is the most cautious. Any other loses its warnings."""
    if asked.food in turn.home.labels and not catalogue.food(asked.food).is_own:
        await do(turn, LowerLabel(food=asked.food, label=None))
    else:
        await _relabel(turn, asked.food, None)


@feature.does(LowerLabel)
async def lower(turn: Turn, asked: LowerLabel) -> None:
    """What was said of the food while the question waited still holds."""
    so_far = turn.home.labels.get(asked.food, Label())
    await _relabel(turn, asked.food, so_far | asked.label if asked.label else None)


@feature.describes(LabelFood, ClearLabel, LowerLabel)
async def describe_label(turn: Turn, asked: LabelFood | ClearLabel | LowerLabel) -> Html:
    words, food = turn.words, catalogue.food(asked.food)
    if isinstance(asked, ClearLabel) or not asked.label:
        return words("label.action.clear", food=food)
    parts = sorted(words.of(catalogue.food(part)) for part in asked.label.contains)
    held = parts or allergen_names(words, asked.label.allergens) or [words("label.none")]
    return words("label.action.lower" if isinstance(asked, LowerLabel) else "label.action.add", food=food, what=held)


@feature.hears(CardDrawn)
async def offer_on_the_card(turn: Turn, drawn: CardDrawn) -> None:
    """Only of what was asked for or has just come in: a food that stays unknown would be on every card."""
    drawn.lines.extend(await _staples_out(turn))
    new = {lot.food for lot in turn.home.pantry.lots.values() if (turn.today - lot.bought).days <= 1}
    own = [food for food in turn.home.pantry.foods() if catalogue.food(food).is_own]
    wished = Wish.read(drawn.proposal.wish, turn.language).wanted.foods if own else frozenset()
    asked_for = (food for food in own if not wished.isdisjoint(kinship.short_names(food)))
    if foods := await _left_out(turn, dict.fromkeys((*asked_for, *sorted(new))), _ON_A_CARD):
        drawn.lines.append(turn.words("label.left_out", foods=[*map(catalogue.food, foods)]))
        drawn.buttons.extend(replace(row[0], style="primary") for row in _offers(turn, foods))


@feature.hears(NothingToCook)
async def offer_where_nothing_is_left(turn: Turn, nothing: NothingToCook) -> None:
    if lines := await _staples_out(turn):
        turn.say(join(lines))
    await _offer(turn, nothing.left_out)


@feature.hears(NoLongerFits)
async def offer_where_a_card_failed(turn: Turn, unfit: NoLongerFits) -> None:
    await _offer(turn, dict.fromkeys(fault.food for fault in unfit.faults if fault.food))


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
        turn.say(turn.words("label.left_out", foods=[*map(catalogue.food, wanting)]), _offers(turn, wanting))


def _offers(turn: Turn, foods: Iterable[FoodId]) -> list[list[Button]]:
    return [[label_button(turn, food)] for food in foods]


def _drawn(turn: Turn, form: _Form, card: str) -> tuple[Html, Keyboard]:
    words = turn.words
    ticks = {one: TickLabel(card=card, box=one, ticked=one not in form.allergens) for one in Allergen}
    allergens = [tick_box(words, words(f"person.allergen.{one}"), not tick.ticked, tick) for one, tick in ticks.items()]
    labels = {one: words(f"label.origin.{one}") for one in Origin}
    origins = choices(words, TickLabel(card=card, box=Origin.PLANT), "box", labels, form.origin)
    no_food = Button(words("label.button.no_food"), FinishStock(items=(Item(food=form.food),)))
    done = words("label.button.done" if form.allergens else "label.button.none")
    finish = Button(done, FinishLabel(card=card), style="success")
    how = None if turn.caller.in_private else words("family.reply_here")
    text = join([words("label.ask", food=catalogue.food(form.food)), how])
    return text, [allergens, origins, [no_food] if form.food.startswith(OWN) else [], [finish]]


async def _relabel(turn: Turn, food: FoodId, label: Label | None) -> None:
    if label:
        turn.home.state.map(LABELS)[food] = label
        _show(turn, food)
    else:
        turn.home.state.map(LABELS).pop(food, None)
        turn.edit(turn.words("label.cleared", food=catalogue.food(food)))
    await turn.announce(TableChanged())


def _show(turn: Turn, food: FoodId) -> None:
    words, known, said = turn.words, catalogue.food(food), turn.home.labels.get(food)
    label = said or Label()
    allergens = allergen_names(words, (known.allergens or frozenset()) | (label.allergens or frozenset()))
    parts = sorted(words.of(catalogue.food(part)) for part in known.contains | label.contains)
    lines = [
        words("label.title", food=known),
        words("label.parts", foods=parts) if parts else None,
        words("label.allergens", names=allergens) if allergens else words("label.no_allergens"),
        words("label.origin_unknown") if not (known.origin or label.origin) else None,
        words("label.anything_else"),
    ]
    wrong = [Button(words("label.button.clear"), ClearLabel(food=food), style="danger")] if said else []
    turn.edit(join(lines), [[cook_button(turn), *wrong]])
