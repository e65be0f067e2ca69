"""`ubaldo import`: giving the command is the confirmation. The booking itself is a turn like any other."""

from typing import Self

from bot.app import App
from bot.execute import do
from bot.feature import Feature
from bot.features.imports.card import footing, heading, row_text
from bot.features.imports.previewing import compared, repeat_of
from bot.rendering.markup import Html, join
from bot.rendering.words import Words
from bot.turn import Turn
from kitchen.actions.imports import BookPreview
from kitchen.actions.recipes import AddRecipes
from kitchen.importers.preview import Preview, Source
from kitchen.importers.reading import Reading
from kitchen.importers.recipes import Recipes
from kitchen.importers.uploads import Uploads
from kitchen.value import Refusal, Value
from storage.redis.work import Work
from storage.request_context import Alarm, Caller, RequestContext

feature = Feature()


class Delivery(Value):
    preview: Preview
    recipes: Recipes | None

    @classmethod
    def of(cls, uploads: Uploads, *, again: bool) -> Self:
        if uploads.barcodes or (uploads.pictures and not uploads.printed):
            raise Refusal("importing.console.pictures")
        reading = uploads.reading + (uploads.printed or Reading())
        preview = Preview.of(reading, Source.RECEIPT if reading.bill else Source.FILE)
        return cls(preview=preview.but(is_wanted_again=again), recipes=uploads.recipes)

    @property
    def is_empty(self) -> bool:
        return not (self.preview.has_something or (self.recipes and self.recipes.found))


def describe(words: Words, delivery: Delivery) -> Html:
    preview, recipes = delivery.preview, delivery.recipes or Recipes(())
    rows = [row_text(words, preview, at) for at in range(len(preview.rows))]
    found = [
        words(
            "importing.console.recipe", title=it.recipe.title, foods=list(it.recipe.ingredients), unread=len(it.unread)
        )
        for it in recipes.found
    ]
    skipped = [words("importing.console.skipped", name=it.name) for it in recipes.skipped]
    return join([heading(words, preview) if rows else None, *rows, footing(words, preview), *found, *skipped])


async def deliver(app: App, delivery: Delivery, caller: Caller) -> bool:
    """Whether it was booked."""

    async def request() -> RequestContext:
        return await RequestContext(Work(app.store), app.inbox, caller, app.clock()).open(app.settings.ubaldo_timezone)

    before = await request()
    card = await before.keep(delivery)
    alarm = Alarm(timer="import", argument=card, person=caller.person)
    before.work.queue(app.inbox.push(caller.chat, alarm.model_dump_json()))
    await before.work.commit()
    await app.drain()
    return await (await request()).kept(Delivery, card) is None


@feature.timer("import")
async def delivered(turn: Turn, card: str) -> None:
    if not (delivery := await turn.kept(Delivery, card)):
        return
    preview = await compared(turn, delivery.preview)
    if repeat := await repeat_of(turn, preview):
        raise Refusal("importing.console.repeat", repeat=repeat)
    await turn.drop(card)
    if delivery.preview.has_something:
        await do(turn, BookPreview(card=await turn.keep(preview)))
    if delivery.recipes and delivery.recipes.found:
        await do(turn, AddRecipes(found=delivery.recipes.found))
