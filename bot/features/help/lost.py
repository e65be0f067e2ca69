"""A message that nobody understood changes nothing, and is answered with the likeliest next steps as buttons."""

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.buttons import Button, rows
from bot.feature import Feature, command_ids
from bot.features.clauses import offer_what_was_understood
from bot.features.help.pages import command_button, hinted
from bot.inputs import text as router
from bot.notices.conversation import UnknownCommand
from bot.rendering.markup import Html, join
from bot.turn import Turn
from kitchen.actions.help import ShowHelp
from kitchen.grammar import clues
from kitchen.importers.recipes import may_be_a_recipe
from kitchen.recipes import browsing
from kitchen.value import Refusal, Value
from storage.records.recipes import recipe_book

feature = Feature()

_MOST_COMMANDS, _MOST_FOODS = 2, 6
_LONGEST_DISH = 5  # words
_MOST_SLIPS = 0.34  # of a command's letters


class _Arguments(Value):
    text: str


async def say_lost(turn: Turn, text: str, why: Html | None = None) -> None:
    """`why` is the reason that the model did not answer, where there is a model."""
    words = turn.words
    opening = words("talk.no_answer", why=why) if why else words("talk.not_understood")
    if may_be_a_recipe(text):
        keep = _deed(words("talk.lost.button.recipe"), "recipes", await turn.keep(_Arguments(text=text)))
        turn.say(join([opening, words("talk.lost.a_recipe")], " "), [[keep]])
        return
    if await offer_what_was_understood(turn, text):
        return
    commands = [[command_button(turn, command)] for command in hinted(turn, text)[:_MOST_COMMANDS]]
    dishes = await _dishes(turn, text)
    question, deeds = await _about_foods(turn, text)
    if commands or dishes or deeds:
        is_plain = "?" in text and not why  # whoever asks expects nothing to be noted
        said = join([None if is_plain else opening, question or words("talk.lost.one_of_these")], " ")
        turn.say(said, [*rows(deeds, 3), dishes, *commands])
    else:
        cook = [Button(words("dinner.button.cook"), "cook")] if turn.home.pantry.lots else []
        turn.say(
            join([opening, words("talk.lost.examples")], " "),
            [[*cook, Button(words("help.button"), ShowHelp(), anew=True)]],
        )


@feature.hears(UnknownCommand)
async def offer_the_nearest(turn: Turn, unknown: UnknownCommand) -> None:
    near = process.extractOne(
        unknown.name, list(command_ids()), scorer=OSA.normalized_distance, score_cutoff=_MOST_SLIPS
    )
    if meant := [command_ids()[near[0]]] if near else hinted(turn, unknown.name)[:_MOST_COMMANDS]:
        card = await turn.keep(_Arguments(text=unknown.arguments)) if unknown.arguments else ""
        buttons = [[_deed(command_button(turn, command).text, command, card)] for command in meant]
        turn.say(turn.words("talk.lost.did_you_mean", name=unknown.name[:32]), buttons)
        unknown.done = True


@feature.button("meant")
async def as_it_was_meant(turn: Turn, argument: str) -> None:
    command, _, card = argument.partition(":")
    arguments = await turn.kept(_Arguments, card) if card else _Arguments(text="")
    if not arguments:
        raise Refusal("talk.lost.spent")
    if card:
        await turn.drop(card)
    turn.take_buttons()
    await router.read(turn, f"/{command} {arguments.text}")


async def _about_foods(turn: Turn, text: str) -> tuple[Html | None, list[Button]]:
    """The question shows the very amounts that a tap would book."""
    words, named = turn.words, clues.foods_named(text, turn.language, turn.today)
    if len(named) > _MOST_FOODS and "?" not in text:
        return await _about_a_shop(turn, text, next(iter(named)))
    if not 0 < len(named) <= _MOST_FOODS:
        return None, []
    items = list(named.values())
    is_in_stock = all(turn.home.pantry.kinds_of(item.food) for item in items)
    told = ["add", "use", "buy", "waste", "freeze"] if is_in_stock else ["add", "buy"]
    deeds = ["pantry", "recipes", "buy"] if "?" in text else told
    card = await turn.keep(_Arguments(text=", ".join(named)))
    buttons = [_deed(words(f"talk.lost.button.{deed}"), deed, card) for deed in deeds]
    return words("talk.lost.about", items=items), buttons


async def _about_a_shop(turn: Turn, text: str, first: str) -> tuple[Html, list[Button]]:
    """A long list is handed on as it was typed, so that what is strange in it is asked about and not dropped."""
    words, card = turn.words, await turn.keep(_Arguments(text=text[max(0, text.find(first.strip())) :]))
    return words("talk.lost.a_shop"), [_deed(words(f"talk.lost.button.{deed}"), deed, card) for deed in ("add", "buy")]


async def _dishes(turn: Turn, text: str) -> list[Button]:
    if len(text.split()) > _LONGEST_DISH or any(map(str.isdigit, text)):
        return []
    book = await recipe_book(turn)
    named = browsing.named(text[: clues.LONGEST], book, turn.language)[:1]
    return [Button(f"🍳 {browsing.title_of(dish, book, turn.language)}", "rcp", dish) for dish in named]


def _deed(label: str, command: str, card: str) -> Button:
    return Button(label, "meant", f"{command}:{card}", personal=True)
