"""`/invite`: links that let one person in, for a week, unless they are revoked."""

from bot.access import is_owner
from bot.buttons import Button, Keyboard
from bot.feature import Feature
from bot.features.household.linking import link_button
from bot.rendering.markup import Html, join
from bot.turn import Turn
from kitchen.actions.household import Invite, RevokeInvitation, ShowInvitations
from storage import scopes
from storage.records import admissions
from storage.records.admissions import Invitation
from storage.request_context import ACCOUNT

feature = Feature()

_MOST_LISTED = 30
_HINT = 4  # characters of a code that tell one link from another


@feature.does(Invite)
async def invite(turn: Turn, _: Invite) -> None:
    words, code = turn.words, await admissions.invite(turn.work, turn.person_id, turn.moment)
    until = turn.now + admissions.INVITATION_LASTS
    buttons = [Button(words("access.button.revoke"), RevokeInvitation(code=code), style="danger")]
    if len(await _revocable(turn)) > 1:
        buttons.append(Button(words("access.button.open_invitations"), ShowInvitations()))
    turn.say(words("access.invitation", username=turn.app.bot.username, code=code, until=until), [buttons])


@feature.does(RevokeInvitation)
async def revoke(turn: Turn, action: RevokeInvitation) -> None:
    if is_open := action.code in await _revocable(turn):
        await admissions.revoke(turn.work, action.code)
    listed, buttons = await _listed(turn)
    said = turn.words("access.revoked" if is_open else "access.spent")
    turn.edit(join([said, listed if buttons else None], "\n\n"), buttons)


@feature.does(ShowInvitations)
async def show(turn: Turn, _: ShowInvitations) -> None:
    if turn.caller.in_private:
        turn.say(*await _listed(turn))
    else:  # anyone there could use a link, and they are in already
        turn.say(turn.words("access.invite_in_private"), [[link_button(turn)]])


async def _revocable(turn: Turn) -> dict[str, Invitation]:
    """One's own; for the owner, everyone's."""
    sees_all, open_ones = await is_owner(turn), await admissions.invitations(turn.work, turn.moment)
    return {code: one for code, one in open_ones.items() if sees_all or one.sender == turn.person_id}


async def _listed(turn: Turn) -> tuple[Html, Keyboard]:
    words, lines, buttons = turn.words, [], []
    for code, one in list((await _revocable(turn)).items())[-_MOST_LISTED:]:
        name = (await turn.work.hash(scopes.profile(one.sender)))[ACCOUNT].name or words("talk.someone")
        hint, until = code[-_HINT:], one.until.astimezone(turn.now.tzinfo)
        lines.append(words("access.listed_invitation", hint=hint, name=name, until=until))
        buttons.append(
            [Button(words("access.button.revoke_one", hint=hint), RevokeInvitation(code=code), style="danger")]
        )
    return join([words("access.open_invitations" if lines else "access.no_invitations"), words.bullets(lines)]), buttons
