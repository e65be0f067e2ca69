"""What stays in the book: favourites, corrections and deletions, and the book's part in dinners and exports."""

from collections.abc import Mapping
from itertools import islice

from pydantic import TypeAdapter, ValidationError

from agent.dinner import DinnerWanted
from bot.buttons import Button
from bot.feature import Feature
from bot.features.recipes.opening import show_page
from bot.notices.household import Exporting, HouseholdDeleted, HouseholdsMerged, Importing
from bot.notices.meals import CardDrawn, DinnerLoved
from bot.turn import Turn
from kitchen.importers.recipes.correcting import corrected
from kitchen.recipes import browsing
from kitchen.recipes.proposal import Proposal
from kitchen.recipes.recipe_book import OwnRecipe
from kitchen.value import Refusal
from storage.records.proposals import waiting
from storage.records.recipes import delete_recipe_book, recipe_book

feature = Feature()


@feature.hears(CardDrawn)
async def offer_to_save(turn: Turn, drawn: CardDrawn) -> None:
    drawn.buttons.extend(await _star(turn, drawn.proposal))


@feature.hears(DinnerLoved)
async def offer_to_save_what_was_cooked(turn: Turn, cooked: DinnerLoved) -> None:
    if proposal := await turn.kept(Proposal, cooked.card):
        cooked.buttons.extend(await _star(turn, proposal))


@feature.button("rcp_save")
async def save_card(turn: Turn, card_id: str) -> None:
    if not (proposal := await turn.kept(Proposal, card_id)):
        raise Refusal("dinner.card_gone")
    if await _star(turn, proposal):
        await _favour(turn, proposal)


@feature.phrase("save_card")
async def said_save_it(turn: Turn, _: Mapping[str, str]) -> bool:
    if not (cards := waiting(turn)) or not (proposal := await turn.kept(Proposal, next(reversed(cards)))):
        raise Refusal("recipes.nothing_to_save")
    await _favour(turn, proposal)
    return True


@feature.button("rcp_yes")
async def star(turn: Turn, argument: str) -> None:
    await _set_favourite(turn, argument, favourite=True)


@feature.button("rcp_no")
async def unstar(turn: Turn, argument: str) -> None:
    await _set_favourite(turn, argument, favourite=False)


@feature.button("rcp_fix")
async def ask_what_to_correct(turn: Turn, dish: str) -> None:
    turn.say(turn.words("recipes.what_to_correct", title=(await recipe_book(turn)).page(dish).recipe.title))
    turn.expect("rcp_fix", dish)


@feature.answer("rcp_fix")
async def correct(turn: Turn, dish: str, text: str) -> bool:
    book = await recipe_book(turn)
    if not (page := dish in book.pages and corrected(book.pages[dish], text, turn.language)):
        return False
    book.pages[dish] = page
    await show_page(turn, dish)
    return True


@feature.button("rcp_del")
async def delete(turn: Turn, dish: str) -> None:
    if page := (await recipe_book(turn)).pages.pop(dish, None):
        back = Button(turn.words("recipes.button.restore"), "rcp_back", await turn.keep(page))
        turn.edit(turn.words("recipes.deleted", title=page.recipe.title), [[back]])


@feature.button("rcp_back")
async def restore(turn: Turn, kept_id: str) -> None:
    if not (page := await turn.kept(OwnRecipe, kept_id)):
        raise Refusal("recipes.gone")
    (await recipe_book(turn)).add([page])
    await show_page(turn, page.id, in_place=True)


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
    try:
        pages = TypeAdapter(list[OwnRecipe]).validate_python(importing.sections.get("recipes", []))
    except (ValidationError, ZeroDivisionError):
        raise Refusal("importing.damaged_export") from None
    if not all(page.is_sound for page in pages):
        raise Refusal("importing.damaged_export")
    (await recipe_book(turn)).add(pages)


@feature.hears(HouseholdsMerged)
async def bring_along(turn: Turn, merged: HouseholdsMerged) -> None:
    (await recipe_book(turn)).add((await recipe_book(turn, merged.source.id)).pages.values())


@feature.hears(HouseholdDeleted)
async def burn(turn: Turn, deleted: HouseholdDeleted) -> None:
    await delete_recipe_book(turn, deleted.home_id)


async def _favour(turn: Turn, proposal: Proposal) -> None:
    (await recipe_book(turn)).favour(proposal.recipe)
    turn.say(turn.words("recipes.saved", title=proposal.recipe.title))


async def _star(turn: Turn, proposal: Proposal) -> list[Button]:
    """The button that saves a card, unless it is a favourite already."""
    page = (await recipe_book(turn)).pages.get(OwnRecipe.of(proposal.recipe).id)
    return [] if page and page.favourite else [Button(turn.words("recipes.button.save"), "rcp_save", proposal.id)]


async def _set_favourite(turn: Turn, argument: str, *, favourite: bool) -> None:
    dish, _, servings = argument.partition(":")
    book = await recipe_book(turn)
    book.pages[dish] = book.page(dish).but(favourite=favourite)
    await show_page(turn, dish, int(servings), in_place=True)
