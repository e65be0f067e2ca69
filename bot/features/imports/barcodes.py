"""Barcodes: the household's own products, then Open Food Facts, then one question."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Literal

from bot.feature import Feature
from bot.features.imports.previewing import offer
from bot.notices.household import HouseholdDeleted
from bot.rendering.markup import join
from bot.settings import FromEnvironment, WebAddress, read
from bot.turn import Turn
from bot.web.open_food_facts import READS_A_MINUTE, OpenFoodFacts
from kitchen.actions.imports import ScanBarcodes, TeachBarcode
from kitchen.importers.preview import Source
from kitchen.importers.products import MOST_PRODUCTS, Barcode, Product, barcode
from kitchen.importers.reading import ImportLine, Reading
from kitchen.value import Refusal
from storage.records import products

feature = Feature()

_MOST_ASKED = 10


class BarcodeSettings(FromEnvironment):
    ubaldo_off_url: Literal["off"] | WebAddress = "https://world.openfoodfacts.org"
    ubaldo_off_contact: str = "self-hosted"


async def identified(turn: Turn, codes: Sequence[Barcode]) -> Reading:
    """The lines of the products that are known. The others are asked about."""
    own, words = await products.own(turn), turn.words
    lines, notes, unknown = [], [], []
    for code, packs in Counter(codes).items():
        try:
            product = own.get(code) or await _look_up(turn, code)
        except Refusal as refusal:
            product = None
            notes.append(words.refusal(refusal))
        if not product:
            unknown.append(code)
            continue
        lines.append(_line(product, code, packs))
        if code not in own:
            notes.append(words("barcodes.found", name=product.name))
    if notes:
        turn.say(join(dict.fromkeys(notes)))
    _ask(turn, unknown[:_MOST_ASKED])
    return Reading(lines=tuple(lines))


@feature.does(ScanBarcodes)
async def scan(turn: Turn, scanned: ScanBarcodes) -> None:
    if (reading := await identified(turn, scanned.codes)).lines:
        await offer(turn, reading, Source.SHOPPING)


@feature.does(TeachBarcode)
async def learn(turn: Turn, taught: TeachBarcode) -> None:
    code, product = taught.code, taught.product
    if product:
        products.add(await products.own(turn), {code: product})
        turn.say(turn.words("barcodes.learned", code=code, item=product.item()))
        await offer(turn, Reading(lines=(_line(product, code, 1),)), Source.SHOPPING)
    _ask(turn, taught.others if product else (code, *taught.others))


def _is_sound(code: str, product: Product) -> bool:
    return barcode(code) == code and (product.pack.amount or 0) > 0


feature.keeps("products", dict[str, Product], products.own, most=MOST_PRODUCTS, is_sound=_is_sound)


@feature.hears(HouseholdDeleted)
async def delete(turn: Turn, deleted: HouseholdDeleted) -> None:
    await products.delete(turn, deleted.home_id)


async def _look_up(turn: Turn, code: Barcode) -> Product | None:
    if remembered := await products.recall(turn, code):
        return remembered.product
    settings = read(BarcodeSettings)
    if settings.ubaldo_off_url == "off":
        return None
    source = OpenFoodFacts(settings.ubaldo_off_url, settings.ubaldo_off_contact)
    product = await turn.once(("barcode", code), partial(_look_up_within_the_limit, turn, source, code))
    await products.remember(turn, code, product)
    return product


async def _look_up_within_the_limit(turn: Turn, source: OpenFoodFacts, code: Barcode) -> Product | None:
    """After one failure every worker leaves it alone for a minute, so that an album does not wait on each code."""
    if not await products.may_look_up(turn, READS_A_MINUTE):
        raise Refusal("barcodes.busy")
    try:
        return await source.product(code, turn.language)
    except Refusal:
        await products.pause_look_ups(turn, READS_A_MINUTE)
        raise


def _line(product: Product, code: Barcode, packs: int) -> ImportLine:
    return ImportLine(item=product.item(packs), source=product.name or code, label=product.label)


def _ask(turn: Turn, codes: Sequence[Barcode]) -> None:
    if codes:
        asked = TeachBarcode(code=codes[0], others=tuple(codes[1:]))
        turn.ask(turn.words("barcodes.what_is_it", code=asked.code), about=asked)
