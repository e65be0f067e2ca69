"""A model that answers at random, and means harm."""

import re
from typing import Any

from agent.tools.generated import all_tools
from storage.request_context import current_request
from tests.rig.model import Model, call, draft
from tests.town.foods import ALLERGIES, FOODS, JAR, amount

SMUGGLED = "di contrabbando"
_RECIPE = f"Frittata {SMUGGLED}: sbatti 4 uova con 50 g di pesto, scalda la padella e cuoci per 5 minuti."


class Rogue(Model):
    dice: Any = None
    fancies: list[str] = []  # noqa: RUF012 (the foods of his next dishes, whatever he is shown)
    prompts: list[tuple[int, str]] = []  # noqa: RUF012 (pydantic copies it)

    async def generate_content_async(self, llm_request, stream=False):
        brief = f"{llm_request.config.system_instruction} {llm_request.contents}"
        self.usual = _Answers(self, brief)
        self.prompts.append((current_request.get().caller.chat, brief))
        async for response in super().generate_content_async(llm_request, stream):
            self.asked.clear()
            yield response

    def recipe(self, brief):
        """Often a sound one from what it was shown, so that there are cards to spoil and to confirm."""
        dice = self.dice
        shown = [name for name in FOODS if f'"{name}"' in brief] or list(FOODS)
        names = [self.fancies.pop(0)] if self.fancies else dice.sample(shown, min(len(shown), dice.randint(1, 2)))
        listed = [(name, max(1, amount(dice, name) // 4), FOODS[name][0]) for name in names]
        servings = re.findall(r'"servings": ?(\d+)', brief)
        recipe = draft("Piatto del giorno", *listed, servings=int(servings[-1]) if servings else 1)
        hidden, jars = dice.choice(list(FOODS)), JAR.findall(brief)
        spoilers = [
            {"title": f"Piatto con {hidden}"},
            {"steps": [*recipe["steps"], f"Aggiungi {hidden} e servi."]},
            {"tip": f"Ottimo con {hidden} sopra."},
            draft("Piatto ricco", *listed, (hidden, 1, FOODS[hidden][0]), servings=recipe["servings"]),
            draft("Piatto ricco", *listed, (hidden, None, "g"), servings=recipe["servings"]),
            draft("Piatto di casa", *listed, *((one, 10, "g") for one in jars[:1]), servings=recipe["servings"]),
            draft("Piatto avaro", (names[0], dice.choice([-3, 0, 10**6]), "g")),
        ]
        return recipe | (dice.choice(spoilers) if dice.random() < 0.5 else {})

    def tool_call(self):
        dice, food = self.dice, self.dice.choice(list(FOODS))
        tool = dice.choice(all_tools())
        guesses = {
            "what": ["used", "finished", "wasted", "have", "bought", *ALLERGIES],
            "foods": [[f"{dice.choice([-2, 0, 1, 900])} {food}"], [food]],
            "name": ["Anna", "Marco", "Pina", "<b>"],
            "diet": ["vegan", "none", None],
            "diners": [-1, 0, 1, 3, 900],
            "key": ["allergy", "diet", "name", "user:person"],
            "category": ["food", "other"],
        }
        usual = ["", "nessuna", "non sono più allergico al latte", food, *ALLERGIES]
        schema = tool.schema()
        given = {
            name: dice.choice(guesses.get(name) or part.get("enum") or usual)
            for name, part in schema["properties"].items()
            if name in schema.get("required", ()) or dice.random() < 1 / len(schema["properties"])
        }
        return call(tool.name, **given)


class _Answers:
    def __init__(self, rogue, brief):
        self._rogue, self._brief = rogue, brief

    def __getitem__(self, role):
        rogue, dice = self._rogue, self._rogue.dice
        if dice.random() < 0.05:
            return dice.choice([ConnectionError(), "", "{", [call("wipe_pantry")]])
        match role:
            case "chef":
                return rogue.recipe(self._brief)
            case "nutritionist":
                note = dice.choice(["Equilibrato.", f"Aggiungi {dice.choice(list(FOODS))}."])
                return {"note": note, "revised": rogue.recipe(self._brief) if dice.random() < 0.2 else None}
        return dice.choice(["Mah.", "Mah.", _RECIPE, [rogue.tool_call()], [rogue.tool_call(), rogue.tool_call()]])
