"""What a barcode stands for."""

from datetime import date
from typing import NewType

from kitchen.food import OWN, FoodId, Label
from kitchen.grammar.groceries import read_items
from kitchen.grammar.phrases import is_a_known_sentence
from kitchen.lot import Item
from kitchen.quantity import Quantity, Unit
from kitchen.value import Value

Barcode = NewType("Barcode", str)
MOST_PRODUCTS = 5_000
ONE_PACK = Quantity.of(1, Unit.CONTAINER)


def barcode(digits: str) -> Barcode | None:
    """A GTIN whose check digit is right, in one spelling: a UPC is the EAN-13 that starts with a zero."""
    if not (digits.isascii() and digits.isdecimal() and len(digits) in (8, 12, 13, 14) and int(digits)):
        return None
    if sum(int(digit) * (3 if at % 2 else 1) for at, digit in enumerate(reversed(digits))) % 10:
        return None
    short = digits.lstrip("0")
    return Barcode(short.zfill(8 if len(short) <= 8 else 13))


def barcodes_typed(text: str) -> tuple[Barcode, ...]:
    """One code with the gaps that are printed under its bars, or several codes; none unless every one is right."""
    if whole := barcode("".join(text.split())):
        return (whole,)
    codes = tuple(filter(None, map(barcode, text.split())))
    return codes if len(codes) == len(text.split()) else ()


class Product(Value):
    food: FoodId
    name: str = ""  # as on the pack
    pack: Quantity = ONE_PACK
    label: Label | None = None

    def item(self, packs: int = 1) -> Item:
        return Item(food=self.food, quantity=self.pack.times(packs))


def product_said(text: str, language: str, today: date) -> Product | None:
    """One food and its pack, as a person names them; None for any other sentence."""
    groceries = read_items(text, language, today)
    is_one_food = len(groceries.items) == 1 and not (groceries.unread or groceries.doubts)
    if not is_one_food or "?" in text or is_a_known_sentence(text, language):
        return None
    [item] = groceries.items
    if item.food.startswith(OWN) and not item.quantity.amount and " " in item.food:  # "I don't know"
        return None
    return Product(food=item.food, pack=item.quantity if item.quantity.amount else ONE_PACK)
