"""What can be said to have happened to a food."""

from enum import StrEnum


class Verb(StrEnum):
    HAVE = "have"
    BOUGHT = "bought"
    USED = "used"
    FINISHED = "finished"
    LEFT = "left"
    WASTED = "wasted"
