"""Barcodes: the household's own products, then Open Food Facts, then one question."""

import re
from collections import Counter
from functools import partial
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from bot.feature import Feature
from bot.features.imports.notices import BarcodesSeen
from bot.features.imports.previewing import offer
from bot.notices.household import Exporting, HouseholdDeleted, HouseholdsMerged, Importing
from bot.readers import Reader
from bot.rendering.markup import join
from bot.settings import FromEnvironment, WebAddress, read
from bot.turn import Turn
from bot.web.open_food_facts import READS_A_MINUTE, OpenFoodFacts
from kitchen.importers.preview import Source
from kitchen.importers.products import Barcode, Product, barcode, barcodes_typed, product_said
from kitchen.importers.reading import Line, Reading
from kitchen.value import Refusal
from storage.records import products

feature = Feature()

_DIGITS = re.compile(r"[\d\s]{8,400}")
_TYPED = re.compile(r"\s*(\d{8,14})[\s=:]+(\S.*)")
_EAN = 13  # digits
_MOST_ASKED = 10


class BarcodeSettings(FromEnvironment):
    ubaldo_off_url: Literal["off"] | WebAddress = "https://world.openfoodfacts.org"
    ubaldo_off_contact: str = "self-hosted"


@feature.hears(BarcodesSeen)
async def identify(turn: Turn, seen: BarcodesSeen) -> None:
    own, words = await products.own(turn), turn.words
    lines, notes, unknown = [], [], []
    for code, packs in Counter(seen.codes).items():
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
    seen.readings.append(Reading(lines=tuple(lines)))
    if notes:
        turn.say(join(dict.fromkeys(notes)))
    _ask(turn, unknown[:_MOST_ASKED])


@feature.sentence(Reader.BARCODE)
async def typed(turn: Turn, text: str) -> bool:
    """The digits alone are a scan; with a food after them, they say what the code is."""
    if not _DIGITS.fullmatch(text):
        found = _TYPED.fullmatch(text)
        return bool(found and (code := barcode(found[1])) and await learn(turn, code, found[2]))
    if not (codes := barcodes_typed(text)):
        if len(digits := "".join(text.split())) != _EAN:
            return False
        raise Refusal("barcodes.mistyped", code=digits)
    await turn.announce(seen := BarcodesSeen(codes))
    if seen.readings[0].lines:
        await offer(turn, seen.readings[0], Source.SHOPPING)
    return True


@feature.answer("barcode")
async def learn(turn: Turn, codes: str, text: str) -> bool:
    if not (product := product_said(text, turn.language, turn.today)):
        return False
    code, *others = map(Barcode, codes.split())
    products.add(await products.own(turn), {code: product})
    turn.say(turn.words("barcodes.learned", code=code, item=product.item()))
    await offer(turn, Reading(lines=(_line(product, code, 1),)), Source.SHOPPING)
    _ask(turn, others)
    return True


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    own = await products.own(turn)
    exporting.sections["products"] = {
        code: one.model_dump(mode="json", exclude_defaults=True) for code, one in own.items()
    }


@feature.hears(Importing)
async def take_in(turn: Turn, importing: Importing) -> None:
    try:
        brought = TypeAdapter(dict[str, Product]).validate_python(importing.sections.get("products", {}))
    except (ValidationError, ZeroDivisionError):
        raise Refusal("importing.damaged_export") from None
    if not all(barcode(code) == code and (product.pack.amount or 0) > 0 for code, product in brought.items()):
        raise Refusal("importing.damaged_export")
    own = await products.own(turn)
    products.add(own, brought | own)


@feature.hears(HouseholdsMerged)
async def bring_along(turn: Turn, merged: HouseholdsMerged) -> None:
    own = await products.own(turn)
    own.update(await products.own(turn, merged.source.id) | own)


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
    product = await turn.once(("barcode", code), partial(_ask_politely, turn, source, code))
    await products.remember(turn, code, product)
    return product


async def _ask_politely(turn: Turn, source: OpenFoodFacts, code: Barcode) -> Product | None:
    """After one failure every worker leaves it alone for a minute, so that an album does not wait on each code."""
    if not await products.may_look_up(turn, READS_A_MINUTE):
        raise Refusal("barcodes.busy")
    try:
        return await source.product(code, turn.language)
    except Refusal:
        await products.pause_look_ups(turn, READS_A_MINUTE)
        raise


def _line(product: Product, code: Barcode, packs: int) -> Line:
    return Line(item=product.item(packs), source=product.name or code, label=product.label)


def _ask(turn: Turn, codes: list[Barcode]) -> None:
    if codes:
        turn.say(turn.words("barcodes.what_is_it", code=codes[0]))
        turn.expect("barcode", " ".join(codes))
