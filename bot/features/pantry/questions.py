"""A booking that has to be asked about, until it is answered."""

from bot.buttons import Button
from bot.feature import Feature
from bot.features.pantry.echo import echo, held
from bot.rendering.markup import join
from bot.turn import Turn
from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.grammar.groceries import Doubt, Groceries
from kitchen.grammar.phrases import phrases
from kitchen.lot import Item
from kitchen.quantity import SOME
from kitchen.stock.booking import (
    REASONS,
    TAKING,
    akin_to,
    amount_of,
    as_it_is_held,
    book,
    dried_instead,
    is_a_recount,
    likely_amounts,
    meant,
)
from kitchen.stock.verb import Verb
from kitchen.value import Value
from storage.records.proposals import move_on

feature = Feature()

MOST_SHOWN = 40
_MOST_CHOICES = 6


class Question(Value):
    text: str
    choices: tuple[Item, ...]
    as_typed: Item | None = None
    all_of_it: bool = False  # something was used, and nobody said how much


class Pending(Value):
    """A booking that waits for a person. What is taken waits whole, so that it is all or nothing."""

    verb: Verb
    items: tuple[Item, ...] = ()
    questions: tuple[Question, ...] = ()
    message: str | None = None  # that it came from


class _Asked(Value):
    """The questions that one message has raised."""

    cards: tuple[str, ...] = ()


async def ask_all_or_more(turn: Turn, pending: Pending) -> None:
    card, words = await keep_pending(turn, pending), turn.words
    lines = [words("stock.line", item=item, notes=held(turn, item)) for item in pending.items[:MOST_SHOWN]]
    choices = [Button(words("stock.in_all"), "book", card), Button(words("stock.more"), "book_more", card)]
    turn.say(
        join([words("stock.all_or_more"), words.bullets(lines)]),
        [choices, [Button(words("stock.skip"), "unbook", card, "danger")]],
        tag=card,
    )


@feature.button("book_more")
async def confirmed_as_more(turn: Turn, card: str) -> None:
    if pending := await taken(turn, card):
        await go_on(turn, pending.but(verb=Verb.BOUGHT))


@feature.answer("question")
async def answered_in_words(turn: Turn, card: str, text: str) -> bool:
    """An amount for "how much?"; a yes or a no where there is one choice."""
    if not (pending := await turn.kept(Pending, card)):
        return False
    question, *rest = pending.questions
    only, *others = question.choices or (question.as_typed,)
    intents = {phrase.intent for phrase in phrases(text, turn.language)}
    if "no" in intents:
        await chosen(turn, f"{card}:")
    elif "yes" in intents and not others and not question.all_of_it and not _is_of_two_amounts(question):
        await chosen(turn, f"{card}:0")
    elif question.all_of_it and "all_of_it" in intents and question.choices[-1].quantity == SOME:
        await chosen(turn, f"{card}:{len(others)}")
    elif only and question.all_of_it and (amount := amount_of(only.food, text, turn.language, turn.today)):
        await taken(turn, card)
        said = as_it_is_held(turn.home.pantry, only.but(quantity=amount))
        await go_on(turn, pending.but(items=(*pending.items, *said), questions=tuple(rest)))
    else:
        return False
    return True


@feature.button("book")
async def confirmed(turn: Turn, card: str) -> None:
    if pending := await taken(turn, card):
        await go_on(turn, pending)


@feature.button("choose")
async def chosen(turn: Turn, argument: str) -> None:
    card, _, choice = argument.partition(":")
    if pending := await taken(turn, card):
        question, *rest = pending.questions
        picked = [*question.choices, question.as_typed][int(choice)] if choice else None
        items = (*pending.items, picked) if picked else pending.items
        if picked and not question.all_of_it and (how_much := _how_much(turn, pending.verb, picked)):
            items, rest = pending.items, [how_much, *rest]
        if not picked:
            turn.edit(turn.words("stock.skipped", text=question.text))
        await go_on(turn, pending.but(items=items, questions=tuple(rest)))


@feature.button("finished")
async def finished(turn: Turn, food: str) -> None:
    if FoodId(food) in turn.home.pantry:
        await go_on(turn, Pending(verb=Verb.FINISHED, items=(Item(food=FoodId(food)),)))


@feature.button("unbook")
async def rejected(turn: Turn, card: str) -> None:
    if await taken(turn, card):
        turn.edit(turn.words("stock.nothing_booked"))


async def withdraw_questions(turn: Turn) -> None:
    """The message has been edited, so what was asked about it no longer stands."""
    asked = f"asked{turn.caller.source}"
    for card in (await turn.kept(_Asked, asked) or _Asked()).cards:
        if await turn.kept(Pending, card):
            await turn.drop(card)
            turn.take_buttons(tag=card)
    await turn.drop(asked)


def pending_of(turn: Turn, verb: Verb, groceries: Groceries, *, may_be_part: bool = False) -> Pending:
    """`may_be_part`: what was thrown away with no amount was perhaps not all of it."""
    pantry = turn.home.pantry
    # A name that the household already keeps has been asked about once, and that is enough.
    settled = [doubt.item for doubt in groceries.doubts if _is_kept(turn, doubt)]
    questions = [
        Question(text=d.text, choices=d.choices, as_typed=d.item) for d in groceries.doubts if not _is_kept(turn, d)
    ]
    items = []
    for item in (*groceries.items, *settled):
        foods = meant(pantry, item.food) if verb in TAKING or verb is Verb.LEFT else []
        akin = akin_to(pantry, item.food) if verb in TAKING and not foods else []
        if len(foods) > 1 or akin:
            choices = tuple(item.but(food=food) for food in (foods or akin)[:_MOST_CHOICES])
            questions.append(Question(text=catalogue.food(item.food).name(turn.language), choices=choices))
        elif foods and (how_much := _how_much(turn, verb, item.but(food=foods[0]), may_be_part=may_be_part)):
            questions.append(how_much)
        elif verb in (Verb.BOUGHT, Verb.HAVE) and (dried := dried_instead(item)):
            questions.append(Question(text=catalogue.food(item.food).name(turn.language), choices=(dried, item)))
        else:
            items.append(item.but(food=foods[0]) if foods else item)
    return Pending(verb=verb, items=tuple(items), questions=tuple(questions), message=turn.caller.source)


def _how_much(turn: Turn, verb: Verb, item: Item, *, may_be_part: bool = False) -> Question | None:
    pantry = turn.home.pantry
    choices = likely_amounts(pantry, verb, item, may_be_part=may_be_part) if item.food in pantry else ()
    name = catalogue.food(item.food).name(turn.language)
    return Question(text=name, choices=choices, all_of_it=True) if choices else None


def _is_of_two_amounts(question: Question) -> bool:
    return question.as_typed is not None and any(one.food == question.as_typed.food for one in question.choices)


def _is_kept(turn: Turn, doubt: Doubt) -> bool:
    return doubt.item.food in turn.home.pantry and all(choice.food != doubt.item.food for choice in doubt.choices)


async def go_on(turn: Turn, pending: Pending) -> None:
    if pending.items and not (pending.questions and pending.verb in TAKING):
        pantry = turn.home.pantry
        counts = pending.verb in (Verb.HAVE, Verb.LEFT)
        before = {item.food: pantry.held(item.food) for item in pending.items if counts and is_a_recount(pantry, item)}
        book(pantry, pending.verb, pending.items, turn.today)
        entry = await turn.sign(REASONS[pending.verb], message=pending.message)
        await echo(turn, pending.verb, pending.items, entry, before)
        pending = pending.but(items=())
    if pending.questions:
        await _ask(turn, pending)


async def _ask(turn: Turn, pending: Pending) -> None:
    question, card, words = pending.questions[0], await keep_pending(turn, pending), turn.words
    labels = [
        words("stock.all_binned" if pending.verb is Verb.WASTED else "stock.all_of_it", item=choice)
        if choice.quantity == SOME and (question.all_of_it or pending.verb in (Verb.FINISHED, Verb.WASTED))
        else words.of(choice)
        for choice in question.choices
    ]
    buttons = [[Button(label, "choose", f"{card}:{at}")] for at, label in enumerate(labels)]
    if typed := question.as_typed:
        is_a_name = not _is_of_two_amounts(question)
        label = words("stock.as_typed", item=typed) if is_a_name else words.of(typed)
        buttons.insert(len(buttons) if is_a_name else 0, [Button(label, "choose", f"{card}:{len(buttons)}")])
    buttons.append([Button(words("stock.skip"), "choose", f"{card}:", "danger")])
    how_much = "how_much_left" if pending.verb is Verb.LEFT else "how_much"
    key = how_much if question.all_of_it else "did_you_mean" if question.choices else "is_it_food"
    text = question.text[:1].upper() + question.text[1:] if question.all_of_it else question.text
    turn.say(words(f"stock.{key}", text=text), buttons, tag=card)
    turn.expect("question", card)
    move_on(turn)


async def keep_pending(turn: Turn, pending: Pending) -> str:
    card, asked = await turn.keep(pending), f"asked{pending.message}"
    if pending.message:
        await turn.keep(_Asked(cards=(*(await turn.kept(_Asked, asked) or _Asked()).cards, card)), asked)
    return card


async def taken(turn: Turn, card: str) -> Pending | None:
    if pending := await turn.kept(Pending, card):
        await turn.drop(card)
        turn.take_buttons(tag=card)
    return pending
