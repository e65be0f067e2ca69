"""`/add`, `/use` and the sentences that mean them. Every booking is echoed with an Undo button."""

from dataclasses import replace

from agent.tools.pantry import Reported
from bot import router
from bot.buttons import Button
from bot.feature import Feature
from bot.features.stock.echo import echo, held
from bot.markup import join
from bot.notices import Booking
from bot.turn import Turn
from kitchen import catalogue
from kitchen.booking import REASONS, TAKING, akin_to, amount_of, book, is_a_recount, meant
from kitchen.food import FoodId
from kitchen.grammar.bookings import Booking as Said
from kitchen.grammar.bookings import Verb, read_booking, split_request
from kitchen.grammar.groceries import Doubt, Groceries, read_items
from kitchen.grammar.phrases import phrases
from kitchen.lot import Item
from kitchen.quantity import SOME
from kitchen.value import Value
from storage.proposals import move_on

feature = Feature()

_MOST_UNREAD = 10
_MOST_SHOWN = 40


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


@feature.command("add")
async def add(turn: Turn, text: str) -> None:
    await book_text(turn, Verb.BOUGHT, text)


@feature.command("use")
async def use(turn: Turn, text: str) -> None:
    await book_text(turn, Verb.USED, text)


async def book_text(turn: Turn, verb: Verb, text: str) -> None:
    """Book a list of foods, or ask for one where there is none."""
    await turn.announce(booking := Booking(verb, text))
    if booking.done:
        return
    groceries = read_items(text, turn.language, turn.today)
    if groceries == Groceries():
        turn.say(turn.words(f"stock.what.{verb}"))
        turn.expect("foods", verb)
    else:
        await book_groceries(turn, verb, groceries)


@feature.answer("foods")
async def foods_asked_for(turn: Turn, verb: str, text: str) -> bool:
    groceries = read_items(text, turn.language, turn.today)
    known = sum(item.food in catalogue.foods() or item.food in turn.home.pantry for item in groceries.items)
    if "?" in text or 2 * known <= len(groceries.items):
        return False
    await book_groceries(turn, Verb(verb), groceries)
    return True


@feature.sentence(50)
async def everyday_sentence(turn: Turn, text: str) -> bool:
    bookings, request = read_booking(text, turn.language, turn.today), ""
    if not bookings and (parts := split_request(text, turn.language, turn.today)):
        bookings, request = read_booking(parts[0], turn.language, turn.today), parts[1]
    for booking in bookings:
        await book_as_said(turn, booking)
    if request:
        await router.read(turn, request)
    return bool(bookings)


async def book_as_said(turn: Turn, booking: Said) -> None:
    """A count that may be of only some of a food is asked about."""
    groceries, pantry = booking.groceries, turn.home.pantry
    doubtful = [item for item in groceries.items if booking.may_be_part and is_a_recount(pantry, item)]
    await book_groceries(
        turn, booking.verb, replace(groceries, items=tuple(i for i in groceries.items if i not in doubtful))
    )
    if doubtful:
        await ask_all_or_more(turn, Pending(verb=booking.verb, items=tuple(doubtful), message=turn.caller.source))


async def book_groceries(turn: Turn, verb: Verb, groceries: Groceries) -> None:
    """Book what is sure, ask about what is not, and name what could not be read."""
    unread = [turn.words(f"stock.unread.{line.reason}", text=line.text) for line in groceries.unread[:_MOST_UNREAD]]
    if more := len(groceries.unread[_MOST_UNREAD:]):
        unread.append(turn.words("stock.unread_more", count=more))
    if unread and (verb in TAKING or not (groceries.items or groceries.doubts)):
        turn.say(join([*unread, turn.words("stock.nothing_booked")]))
        return
    await _go_on(turn, _pending(turn, verb, groceries))
    if unread:
        turn.say(join(unread))


@feature.hears(Reported)
async def read_by_the_model(turn: Turn, report: Reported) -> None:
    pending = _pending(turn, report.verb, report.groceries)
    items = [*pending.items, *(choice for question in pending.questions for choice in question.choices)]
    is_new = report.verb is Verb.HAVE and not any(item.food in turn.home.pantry for item in items)
    if report.verb is Verb.BOUGHT or is_new or not pending.items:
        await _go_on(turn, pending)
        return
    card, words = await _kept(turn, pending), turn.words
    turn.say(
        join([words(f"stock.confirm.{report.verb}"), words.bullets(pending.items)]),
        [[Button(words("talk.yes"), "book", card, "success"), Button(words("talk.no"), "unbook", card, "danger")]],
        tag=card,
    )


async def ask_all_or_more(turn: Turn, pending: Pending) -> None:
    card, words = await _kept(turn, pending), turn.words
    lines = [words("stock.line", item=item, notes=held(turn, item)) for item in pending.items[:_MOST_SHOWN]]
    choices = [Button(words("stock.in_all"), "book", card), Button(words("stock.more"), "book_more", card)]
    turn.say(
        join([words("stock.all_or_more"), words.bullets(lines)]),
        [choices, [Button(words("stock.skip"), "unbook", card, "danger")]],
        tag=card,
    )


@feature.button("book_more")
async def confirmed_as_more(turn: Turn, card: str) -> None:
    if pending := await _taken(turn, card):
        await _go_on(turn, pending.but(verb=Verb.BOUGHT))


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
    elif "yes" in intents and not others and not question.all_of_it:
        await chosen(turn, f"{card}:0")
    elif only and question.all_of_it and (amount := amount_of(only.food, text, turn.language, turn.today)):
        await _taken(turn, card)
        await _go_on(turn, pending.but(items=(*pending.items, only.but(quantity=amount)), questions=tuple(rest)))
    else:
        return False
    return True


@feature.button("book")
async def confirmed(turn: Turn, card: str) -> None:
    if pending := await _taken(turn, card):
        await _go_on(turn, pending)


@feature.button("choose")
async def chosen(turn: Turn, argument: str) -> None:
    card, _, choice = argument.partition(":")
    if pending := await _taken(turn, card):
        question, *rest = pending.questions
        picked = [*question.choices, question.as_typed][int(choice)] if choice else None
        items = (*pending.items, picked) if picked else pending.items
        if not picked:
            turn.edit(turn.words("stock.skipped", text=question.text))
        await _go_on(turn, pending.but(items=items, questions=tuple(rest)))


@feature.button("finished")
async def finished(turn: Turn, food: str) -> None:
    if FoodId(food) in turn.home.pantry:
        await _go_on(turn, Pending(verb=Verb.FINISHED, items=(Item(food=FoodId(food)),)))


@feature.button("unbook")
async def rejected(turn: Turn, card: str) -> None:
    if await _taken(turn, card):
        turn.edit(turn.words("stock.nothing_booked"))


async def withdraw_questions(turn: Turn) -> None:
    """The message has been edited, so what was asked about it no longer stands."""
    asked = f"asked{turn.caller.source}"
    for card in (await turn.kept(_Asked, asked) or _Asked()).cards:
        if await turn.kept(Pending, card):
            await turn.drop(card)
            turn.take_buttons(tag=card)
    await turn.drop(asked)


def _pending(turn: Turn, verb: Verb, groceries: Groceries) -> Pending:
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
            questions.append(
                Question(
                    text=catalogue.food(item.food).name(turn.language),
                    choices=tuple(item.but(food=food) for food in (foods or akin)[:6]),
                )
            )
        elif foods and verb is Verb.USED and item.quantity.amount is None:
            questions.append(
                Question(
                    text=catalogue.food(foods[0]).name(turn.language), choices=(Item(food=foods[0]),), all_of_it=True
                )
            )
        else:
            items.append(item.but(food=foods[0]) if foods else item)
    return Pending(verb=verb, items=tuple(items), questions=tuple(questions), message=turn.caller.source)


def _is_kept(turn: Turn, doubt: Doubt) -> bool:
    return doubt.item.food in turn.home.pantry and all(choice.food != doubt.item.food for choice in doubt.choices)


async def _go_on(turn: Turn, pending: Pending) -> None:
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
    question, card, words = pending.questions[0], await _kept(turn, pending), turn.words
    is_finished = [pending.verb in TAKING and choice.quantity == SOME for choice in question.choices]
    buttons = [
        [
            Button(
                words("stock.all_of_it", item=choice) if is_finished[at] else words.of(choice), "choose", f"{card}:{at}"
            )
        ]
        for at, choice in enumerate(question.choices)
    ]
    if question.as_typed:
        buttons.append([Button(words("stock.as_typed", item=question.as_typed), "choose", f"{card}:{len(buttons)}")])
    buttons.append([Button(words("stock.skip"), "choose", f"{card}:", "danger")])
    key = "how_much" if question.all_of_it else "did_you_mean" if question.choices else "is_it_food"
    turn.say(words(f"stock.{key}", text=question.text), buttons, tag=card)
    turn.expect("question", card)
    move_on(turn)


async def _kept(turn: Turn, pending: Pending) -> str:
    card, asked = await turn.keep(pending), f"asked{pending.message}"
    if pending.message:
        await turn.keep(_Asked(cards=(*(await turn.kept(_Asked, asked) or _Asked()).cards, card)), asked)
    return card


async def _taken(turn: Turn, card: str) -> Pending | None:
    if pending := await turn.kept(Pending, card):
        await turn.drop(card)
        turn.take_buttons(tag=card)
    return pending
