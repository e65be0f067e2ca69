"""What stays in the book: favourites, corrections and deletions, and the book's part in dinners and exports."""

from itertools import islice

from agent.dinner import DinnerWanted
from bot.execute import NeedsAYes, do
from bot.feature import Feature
from bot.features.recipes.opening import show_page
from bot.notices.household import Exporting, HouseholdDeleted, HouseholdsMerged, Importing
from bot.rendering.markup import Html
from bot.turn import Turn
from bot.views.card import save_button
from kitchen.actions.action import Source
from kitchen.actions.conversation import Answer
from kitchen.actions.recipes import DeleteRecipe, EditRecipe, PreviewRecipes, SaveRecipe, StarRecipe
from kitchen.importers.recipes.correcting import corrected
from kitchen.importers.restoring import damaged, section
from kitchen.recall.terms import holds
from kitchen.recipes import browsing
from kitchen.recipes.proposal import Proposal
from kitchen.recipes.recipe_book import OwnRecipe, RecipeBook
from kitchen.value import Refusal
from storage.records import pending
from storage.records.proposals import shown_today, waiting
from storage.records.recipes import delete_recipe_book, recipe_book

feature = Feature()


@feature.does(SaveRecipe)
async def save_card(turn: Turn, asked: SaveRecipe) -> None:
    if not (card := asked.card or next(reversed([*shown_today(turn), *waiting(turn)]), "")):
        raise Refusal("recipes.nothing_to_save")
    proposal = await turn.reopen(Proposal, card, "dinner.card_gone")
    book = await recipe_book(turn)
    if not turn.tapped or save_button(turn.words, proposal, book):  # a second tap is passed over
        book.favour(proposal.recipe)
        turn.say(turn.words("recipes.saved", title=turn.words.dish(proposal.recipe.title)))


@feature.does(StarRecipe)
async def star(turn: Turn, asked: StarRecipe) -> None:
    book, page = await _own(turn, asked.dish)
    book.pages[page.id] = page.but(favourite=asked.starred)
    await show_page(turn, page.id, asked.servings)


@feature.does(EditRecipe)
async def correct(turn: Turn, asked: EditRecipe) -> None:
    if preview := await _previewed(turn, asked.dish):
        card, shown = preview
        fixed = corrected(shown.found[0], asked.correction, turn.language) if asked.correction else None
        await do(
            turn, Answer(question=card, actions=(shown.but(found=(fixed or shown.found[0],), to_correct=not fixed),))
        )
        return
    if turn.source is Source.MODEL:
        raise NeedsAYes
    book, page = await _own(turn, asked.dish)
    if mended := corrected(page, asked.correction, turn.language) if asked.correction else None:
        book.pages[page.id] = mended
        await show_page(turn, page.id)
    else:
        turn.ask(turn.words("recipes.what_to_correct", title=page.recipe.title), about=EditRecipe(dish=page.id))


@feature.does(DeleteRecipe)
async def delete(turn: Turn, asked: DeleteRecipe) -> None:
    book, page = await _own(turn, asked.dish)
    del book.pages[page.id]
    turn.edit(turn.words("recipes.deleted", title=page.recipe.title))


@feature.describes(StarRecipe, EditRecipe, DeleteRecipe)
async def name_the_recipe(turn: Turn, asked: StarRecipe | EditRecipe | DeleteRecipe) -> Html:
    preview = await _previewed(turn, asked.dish) if isinstance(asked, EditRecipe) else None
    page = preview[1].found[0] if preview else (await _own(turn, asked.dish))[1]
    return turn.words(asked.name.replace(".", ".action."), title=page.recipe.title)


@feature.hears(DinnerWanted)
async def put_our_own_forward(turn: Turn, wanted: DinnerWanted) -> None:
    if not (book := await recipe_book(turn)).pages:
        return
    wanted.liked.extend(page.id for page in book.pages.values() if page.favourite)
    named = set(browsing.named(wanted.wish, book, turn.language) if wanted.wish else book.pages)
    avoided = set(wanted.avoid)
    pages = [page for page in book.pages.values() if page.id in named and not {page.id, page.recipe.title} & avoided]
    fitting = islice(browsing.within_reach(pages, turn.home.pantry, wanted.order), 1)
    (wanted.chosen if wanted.wish else wanted.spare).extend(verdict.recipe for verdict in fitting)


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    pages = (await recipe_book(turn)).in_order()
    exporting.sections["recipes"] = [page.model_dump(mode="json", exclude_defaults=True) for page in pages]


@feature.hears(Importing)
async def take_in(turn: Turn, importing: Importing) -> None:
    pages = section(importing.sections, "recipes", list[OwnRecipe], [])
    if not all(page.is_sound for page in pages):
        raise damaged("recipes")
    (await recipe_book(turn)).add(pages)


@feature.hears(HouseholdsMerged)
async def bring_along(turn: Turn, merged: HouseholdsMerged) -> None:
    (await recipe_book(turn)).add((await recipe_book(turn, merged.source.id)).pages.values())


@feature.hears(HouseholdDeleted)
async def burn(turn: Turn, deleted: HouseholdDeleted) -> None:
    await delete_recipe_book(turn, deleted.home_id)


async def _previewed(turn: Turn, dish: str) -> tuple[str, PreviewRecipes] | None:
    """The open question, where it is the preview of that recipe."""
    card, question = await pending.open_to_words(turn) or ("", None)
    shown = question.about if question else None
    return (card, shown) if isinstance(shown, PreviewRecipes) and holds(shown.found[0].recipe.title, dish) else None


async def _own(turn: Turn, dish: str) -> tuple[RecipeBook, OwnRecipe]:
    book = await recipe_book(turn)
    return book, book.page(browsing.dish_called(dish, book, turn.language, own=True))
