"""A feature that only watches: it notes the calls and the cards of one conversation, and checks the guards."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING

from agent.dinner import Proposed
from agent.model.budget import ModelUsed
from agent.second_audit import Cooked
from agent.ticket import Audited
from bot.evaluation import guards
from bot.evaluation.result import Call
from bot.evaluation.state import State, state_of
from bot.feature import Feature
from bot.notices.conversation import LeftToTheModel
from bot.turn import Turn
from kitchen.lot import Lot
from kitchen.recipe import Recipe
from storage.records.table import order_for
from storage.request_context import RequestContext

if TYPE_CHECKING:
    from agent.model.claim_guard import Pretended
    from agent.runners import Stepped


class Witness:
    def __init__(self, names: Mapping[str, str], *, has_model: bool) -> None:
        self.calls: list[Call] = []
        self.cards: list[Recipe] = []
        self.first_drafts: list[bool] = []
        self.violations: list[str] = []
        self.transcript: list[str] = []
        self.handed_over = 0
        self.pretences = 0
        self.fallbacks = 0
        self._names = names
        self._drafts = 0  # in this turn
        self._handed: tuple[list[Lot], State] | None = None
        self.feature = Feature()
        self.feature.hears(LeftToTheModel)(self._hand_over)
        self.feature.hears(ModelUsed)(self._call)
        self.feature.hears(Audited)(self._audited)
        self.feature.hears(Proposed)(self._card)
        self.feature.hears(Cooked)(self._cooked)
        if has_model:
            from agent.model.claim_guard import Pretended
            from agent.runners import Stepped

            self.feature.hears(Pretended)(self._pretended)
            self.feature.hears(Stepped)(self._stepped)

    async def end_of_turn(self, request: RequestContext) -> None:
        lots = _lots(request)
        self.violations += guards.of_the_ledger(lots, await request.home.ledger())
        if self._handed:
            states = self._handed[1], await state_of(request, self._names)
            self.violations += guards.of_the_models_turn((self._handed[0], lots), states)
        self._handed, self._drafts = None, 0

    async def _hand_over(self, turn: Turn, _: LeftToTheModel) -> None:
        self.handed_over += 1
        self._handed = _lots(turn), await state_of(turn, self._names)
        self.transcript.append("    (left to the model)")

    async def _call(self, _: Turn, used: ModelUsed) -> None:
        if not used.replayed:
            self.calls.append(Call.model_validate(used, from_attributes=True))
        if used.role == "chef":
            self._drafts += 1
            if self._drafts == 1:
                self.first_drafts.append(False)  # until the audit says otherwise

    async def _audited(self, _: Turn, audited: Audited) -> None:
        if audited.passed and self._drafts == 1:
            self.first_drafts[-1] = True
        self.transcript += [f"    accountant: {reason}" for reason in audited.reasons]

    async def _card(self, turn: Turn, proposed: Proposed) -> None:
        proposal = proposed.proposal
        self.cards.append(proposal.recipe)
        self.fallbacks += proposed.trouble is not None and self._drafts > 0
        order = await order_for(turn, proposal.sitting, will_shop=proposal.will_shop)
        self.violations += guards.of_a_card(proposal.recipe, _lots(turn), order)

    async def _cooked(self, _: Turn, cooked: Cooked) -> None:
        if cooked.entry:
            self.violations += guards.of_cooking(cooked.proposal.recipe, cooked.entry)

    async def _pretended(self, _: Turn, pretended: "Pretended") -> None:
        self.pretences += 1
        self.transcript.append(f"    (withheld) {' '.join(pretended.words.split())}")

    async def _stepped(self, _: Turn, stepped: "Stepped") -> None:
        event = stepped.event
        for part in (event.content and event.content.parts) or ():
            if call := part.function_call:
                self.transcript.append(f"    {call.name}({json.dumps(call.args, ensure_ascii=False)})")
            elif response := part.function_response:
                self.transcript.append(f"      = {json.dumps(response.response, ensure_ascii=False)}")
            elif part.text and not part.thought:
                self.transcript.append(f"    {event.author}: {' '.join(part.text.split())}")


def _lots(request: RequestContext) -> list[Lot]:
    return list(request.home.pantry.lots.values())
