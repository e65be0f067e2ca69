"""A message that neither the readers nor a model read changes nothing: a guess is offered, or else the next steps."""

from contextlib import suppress

from rapidfuzz import process
from rapidfuzz.distance import OSA

from agent.model.budget import Trouble
from bot.execute import execute
from bot.feature import command_ids
from bot.heeding import read_whole_as, will_be_held
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.buttons import cook_button, help_button
from bot.views.commands import command_line, hinted
from kitchen.actions.action import Action, Source
from kitchen.actions.meals import ProposeDinner
from kitchen.actions.question import Choice
from kitchen.actions.recipes import OpenRecipe
from kitchen.grammar.likely import foods_named
from kitchen.grammar.mention import Mention
from kitchen.grammar.phrases import LONGEST
from kitchen.importers.recipes import may_be_a_recipe
from kitchen.recipes import browsing
from kitchen.restrictions import NOTHING
from kitchen.understanding.context import Context
from kitchen.understanding.guessing import guess
from kitchen.understanding.readers import all_readers
from kitchen.understanding.slots import own_title
from kitchen.value import Refusal

_MOST_COMMANDS, _MOST_FOODS = 2, 6
_LONGEST_DISH = 8  # words
_MOST_SLIPS = 0.34  # of a command's letters


async def say_lost(turn: Turn, text: str, context: Context, trouble: Trouble) -> None:
    """`trouble` is why no model answered."""
    words, turn.is_guessing = turn.words, True
    why = None if trouble is Trouble.NO_MODEL else words(f"talk.trouble.{trouble}")
    opening = words("talk.no_answer", why=why) if why else words("talk.not_understood")
    if may_be_a_recipe(text):
        keep = _as_command(words("talk.lost.button.recipe"), "recipes", text, context)
        turn.ask(join([opening, words("talk.lost.a_recipe")], " "), keep)
        return
    guessed = guess(text, context)
    guesses, strange = guessed.actions, guessed.left_out
    if not strange:
        read_whole_as(turn, guesses)
    if turn.job.hearing and will_be_held(turn):
        guesses = [one for one in guesses if _stands_beside(turn.job.hearing.mention, one, context)]
        if not guesses:
            return
    if guesses:
        unread = words("talk.lost.only_part", strange=", ".join(strange)) if strange else None
        taken = [words("talk.lost.taken_for", plain=plain) for plain in guessed.taken_for]
        if remarks := join([why and opening, unread, *taken]):
            turn.say(remarks)
        await execute(turn, guesses, Source.GUESS)
    else:
        _offer_next_steps(turn, text, context, opening)


def _stands_beside(held: Mention, guessed: Action, context: Context) -> bool:
    """A hold answers all of a message about health, and what was said of meals, unless a first one is asked for."""
    is_only_a_wish = held.avoids == NOTHING and not held.is_unclear
    is_a_first_card = isinstance(guessed, ProposeDinner) and is_only_a_wish and not context.last_card
    return not held.is_grave and (is_a_first_card or not guessed.name.startswith("dinner."))


def _offer_next_steps(turn: Turn, text: str, context: Context, opening: Html) -> None:
    words = turn.words
    title = own_title(text, context)
    question, choices = (None, []) if title else _about_foods(turn, text, context)
    if choices := choices + _dishes(title or text, context):
        turn.ask(join([opening, question or words("talk.lost.one_of_these")], " "), choices)
    else:
        cook = [cook_button(turn)] if context.pantry.lots else []
        turn.say(join([opening, words("talk.lost.examples")], " "), [[*cook, help_button(turn)]])


def offer_the_nearest(turn: Turn, name: str, arguments: str, context: Context) -> None:
    """For a command that does not exist."""
    near = process.extractOne(name, list(command_ids()), scorer=OSA.normalized_distance, score_cutoff=_MOST_SLIPS)
    meant = [command_ids()[near[0]]] if near else hinted(turn.language, name)[:_MOST_COMMANDS]
    choices = [
        one for each in meant for one in _as_command(command_line(turn.language, each), each, arguments, context)
    ]
    if not choices:
        raise Refusal("talk.no_such_command", name=name[:32])
    turn.ask(turn.words("talk.lost.did_you_mean", name=name[:32]), choices)


def _as_command(label: str, command: str, arguments: str, context: Context) -> list[Choice]:
    """No choice where the command would refuse these words."""
    with suppress(Refusal):
        if (reader := all_readers().commands.get(command)) and (actions := reader(arguments, context)):
            return [Choice.of(label, *actions)]
    return []


def _about_foods(turn: Turn, text: str, context: Context) -> tuple[Html | None, list[Choice]]:
    """The question shows the very amounts that a tap would book. A long list is handed on as it was typed."""
    words, named = turn.words, foods_named(text, turn.language, turn.today)
    if len(named) > _MOST_FOODS and "?" not in text:
        question, foods = words("talk.lost.a_shop"), text[max(0, text.find(next(iter(named)))) :]
        commands = ["add", "buy"]
    elif 0 < len(named) <= _MOST_FOODS:
        question, foods = words("talk.lost.about", items=list(named.values())), ", ".join(named)
        is_in_stock = all(context.pantry.kinds_of(item.food) for item in named.values())
        told = ["add", "use", "buy", "waste", "freeze", "cook"] if is_in_stock else ["add", "buy"]
        commands = ["pantry", "recipes", "buy"] if "?" in text else told
    else:
        return None, []
    offers = (_as_command(words(f"talk.lost.button.{command}"), command, foods, context) for command in commands)
    return question, [choice for offer in offers for choice in offer]


def _dishes(text: str, context: Context) -> list[Choice]:
    if len(text.split()) > _LONGEST_DISH or any(map(str.isdigit, text)):
        return []
    book, language = context.book, context.language
    named = browsing.named(text[:LONGEST], book, language)[:1]
    return [Choice.of(f"🍳 {browsing.title_of(dish, book, language)}", OpenRecipe(dish=dish)) for dish in named]
