"""What a barcode stands for."""

from typing import NewType

from kitchen.food import FoodId, Label
from kitchen.lot import Item
from kitchen.quantity import Quantity, Unit
from kitchen.value import Value

Barcode = NewType("Barcode", str)
ONE_PACK = Quantity.of(1, Unit.CONTAINER)


def barcode(digits: str) -> Barcode | None:
    """A GTIN whose check digit is right, in one spelling: a UPC is the EAN-13 that starts with a zero."""
    if not (digits.isascii() and digits.isdecimal() and len(digits) in (8, 12, 13, 14) and int(digits)):
        return None
    if sum(int(digit) * (3 if at % 2 else 1) for at, digit in enumerate(reversed(digits))) % 10:
        return None
    short = digits.lstrip("0")
    return Barcode(short.zfill(8 if len(short) <= 8 else 13))


class Product(Value):
    food: FoodId
    name: str = ""  # as on the pack
    pack: Quantity = ONE_PACK
    label: Label = Label()

    def item(self, packs: int = 1) -> Item:
        return Item(food=self.food, quantity=self.pack.times(packs))
