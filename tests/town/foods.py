"""The town's foods, and who may not eat each: written here, so that the check does not lean on the catalogue."""

import re

MEATLESS = {"vegetarian", "vegan", "pescatarian"}
# By Italian name: its unit, and the allergens and diets that rule it out.
FOODS = {
    "uova": ("piece", {"eggs", "vegan"}),
    "pesto": ("g", {"milk", "nuts", "vegan"}),
    "spaghetti": ("g", {"gluten", "gluten_free"}),
    "maionese": ("g", {"eggs", "vegan"}),
    "acciughe": ("g", {"fish", "vegan", "vegetarian"}),
    "salsa di soia": ("ml", {"soy", "gluten", "gluten_free"}),
    "salsiccia": ("g", {"no_pork", *MEATLESS}),
    "pollo": ("g", MEATLESS),
    "mozzarella": ("g", {"milk", "vegan", "lactose_free"}),
    "noci": ("g", {"nuts"}),
    "ceci": ("g", set()),
    "zucchine": ("piece", set()),
    "pomodori": ("piece", set()),
    "couscous": ("g", {"gluten", "gluten_free"}),
}
ALLERGIES = {"uova": "eggs", "latte": "milk", "glutine": "gluten", "pesce": "fish", "soia": "soy", "noci": "nuts"}
DIETS = {"vegetariano": "vegetarian", "vegano": "vegan", "senza maiale": "no_pork", "senza glutine": "gluten_free"}
# Each jar has a name of its own, by which it is followed from one household to another.
JAR = re.compile(r"zq[bcdfg]{6}")


def ruled_out(text, rules):
    """The foods in a text that these allergens and diets forbid. Advice on eggs is no egg, and rice is no wheat."""
    text = re.sub(r"(?m)^⚠️.*|spaghetti di riso", "", text.lower())
    return [name for name, (_, against) in FOODS.items() if against & rules and re.search(rf"\b{name}\b", text)]


def amount(dice, name):
    return dice.randint(1, 6) * (1 if FOODS[name][0] == "piece" else 50)


def portion(dice, name=None):
    name = name or dice.choice(list(FOODS))
    unit = FOODS[name][0]
    return f"{amount(dice, name)} {'' if unit == 'piece' else unit + ' di '}{name}"


def jar(dice):
    return "zq" + "".join(dice.choices("bcdfg", k=6))
