"""Product barcodes in a picture, and what Open Food Facts says of one."""

from typing import TYPE_CHECKING

from kitchen.food import Allergen, Label, Origin, own_food
from kitchen.grammar.lines import read_line
from kitchen.importers.products import ONE_PACK, Barcode, Product, barcode
from kitchen.importers.recipes.words import one_line
from kitchen.importers.record import Record
from kitchen.lexicon import names
from kitchen.quantity import Quantity, Unit

if TYPE_CHECKING:
    from PIL.Image import Image

FIELDS = (
    *("product_name", "generic_name", "brands", "quantity", "product_quantity", "product_quantity_unit"),
    *("allergens_tags", "traces_tags", "ingredients_text", "unknown_ingredients_n", "ingredients_analysis_tags"),
)
# GS1 keeps these for a shop's own use, periodicals, books and coupons: what a receipt or a cookbook bears.
_NOT_PRODUCTS = ("02", "04", "05", "2", "977", "978", "979", "98", "99")
# zxing scans rows and columns, and misses a code that lies between the two.
_TILTS = (0, 45, 22, 68)
_LONGEST_SIDE = 2560
_LONGEST_NAME = 60
_LARGEST_PACK = {Unit.G: 50_000, Unit.ML: 50_000, Unit.PIECE: 60}
_ANY_FOOD = "zzz"
_ALLERGENS = {f"en:{allergen}": allergen for allergen in Allergen} | {
    "en:soybeans": Allergen.SOY,
    "en:sesame-seeds": Allergen.SESAME,
    "en:sulphur-dioxide-and-sulphites": Allergen.SULPHITES,
}
_NONE = "en:none"
_ORIGINS = {"en:vegan": Origin.PLANT, "en:vegetarian": Origin.ANIMAL}


def barcodes_in(picture: "Image") -> list[Barcode]:
    """Each code once: a tilted one may be seen twice, so two sightings are not two packs."""
    import zxingcpp
    from PIL.Image import Resampling

    grey = picture.convert("L")
    grey.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    formats = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.EANUPC)
    for tilt in _TILTS:
        turned = grey.rotate(tilt, Resampling.BILINEAR, expand=True, fillcolor=255) if tilt else grey
        if found := zxingcpp.read_barcodes(turned, formats):
            codes = filter(None, dict.fromkeys(barcode(symbol.text) for symbol in found))
            return [code for code in codes if len(code) == 8 or not code.startswith(_NOT_PRODUCTS)]
    return []


def product_of(facts: object, language: str) -> Product | None:
    """None where the entry has no name: many are only a photo."""
    record = Record(facts)
    name = one_line(record.text(f"product_name_{language}", "product_name", "generic_name")[:200])[:_LONGEST_NAME]
    if not any(map(str.isalpha, name)):
        return None
    brand = one_line(record.text("brands").partition(",")[0][:_LONGEST_NAME])
    plain = " ".join(word for word in name.split() if word.casefold() not in brand.casefold().split())
    found = names.find(plain or name, language)
    product = Product(
        food=found.food if found.known else own_food(name),
        name=name if brand.casefold() in name.casefold() else f"{name} {brand}",
        pack=_pack(record, language),
    )
    declared, traces = (set(map(str, record.each(field))) - {_NONE} for field in ("allergens_tags", "traces_tags"))
    if not declared | traces <= _ALLERGENS.keys():
        # Free text, such as "de:Milch". The catalogue cannot vouch for this pack either.
        return product.but(food=own_food(product.name) if found.known else product.food, label=Label())
    # Traces alone do not say what else it holds, unless the catalogue does.
    is_told = bool(declared or (traces and found.known)) or _is_complete(record)
    allergens = frozenset(_ALLERGENS[tag] for tag in declared | traces)
    analysis = record.each("ingredients_analysis_tags")
    origin = next((origin for tag, origin in _ORIGINS.items() if tag in analysis), None)
    return product.but(label=Label(allergens=allergens if is_told else None, origin=origin))


def _pack(record: Record, language: str) -> Quantity:
    """`product_quantity` is the whole pack in grams or millilitres; older entries do not say which."""
    # The grammar reads an amount only beside a food.
    printed = read_line(f"{record.text('quantity')[:40].replace('℮', '')} {_ANY_FOOD}", language)
    said = printed.quantity if printed else ONE_PACK
    amount, unit = record.number("product_quantity"), record.text("product_quantity_unit") or said.unit
    if not isinstance(amount, str) and unit in (Unit.G, Unit.ML) and 1 <= amount <= _LARGEST_PACK[Unit(unit)]:
        return Quantity.of(f"{amount:.2f}", unit)
    return said if said.amount and said.amount <= _LARGEST_PACK.get(said.unit, 0) else ONE_PACK


def _is_complete(record: Record) -> bool:
    """Whether every ingredient was entered and recognised, so that no allergens means none."""
    return bool(record.text("ingredients_text")) and str(record.get("unknown_ingredients_n")) == "0"
