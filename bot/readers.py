"""The order in which free text is offered to the features. The first to take it whole has it."""

from enum import IntEnum


class Reader(IntEnum):
    """A new reader may take any free number between these."""

    TOLD_LATE = 19
    PHRASES = 20
    NO_ANSWER_TO_A_CARD = 21
    SETTINGS = 30
    RECIPE = 33
    BARCODE = 34
    RECEIPT = 35
    ONESELF_OR_TONIGHT = 40
    DINNER_BY_NAME = 44  # before the plan takes last Saturday's for next Saturday's
    GUESTS = 45
    DAY_AND_DINERS = 46
    DAY_AND_DINNER = 47
    GROCERIES = 50
    DATES = 55
    SEVERAL_PEOPLE = 60
    CHILDREN = 61
    TASK_BY_ITS_WORDS = 70
    WITHOUT_ASIDES = 80  # this, the slips, the gist and the clauses offer the text to earlier readers again
    RECALL = 85
    WITHOUT_SLIPS = 90
    GIST = 92
    CLAUSES = 94
    SMALL_TALK = 95
    MODEL = 100
