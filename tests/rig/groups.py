"""What happens to a group on Telegram."""

from tests.rig.people import Seat
from tests.rig.telegram import ME, chat_member


async def set_his_status(seat, old, new):
    """The person of this seat adds, promotes or removes the bot."""
    states = {"old_chat_member": chat_member(ME, old), "new_chat_member": chat_member(ME, new), "date": 1}
    await seat.place.push(my_chat_member={"chat": seat.chat, "from": seat.user} | states)


def new_group(person, kind="group", title="Casa"):
    chat = {"id": -next(person.place.telegram.ids), "type": kind, "title": title}
    person.place.telegram.members[chat["id"]][person.user["id"]] = "creator"
    return Seat(person.place, person.user, chat)


def upgraded(seat):
    """The same person's seat in the supergroup that the group becomes. Nobody has been told yet."""
    telegram = seat.place.telegram
    chat = seat.chat | {"id": seat.chat["id"] - 10**12, "type": "supergroup"}
    telegram.members[chat["id"]] = telegram.members[seat.chat["id"]]
    return Seat(seat.place, seat.user, chat)


def slip_away(seat):
    """Leave, and Telegram does not say so."""
    del seat.place.telegram.members[seat.chat["id"]][seat.user["id"]]


def link_in(message):
    """What a tap on a message's link sends to the bot."""
    return "/start " + next(button["url"] for button in message.buttons if "url" in button).partition("start=")[2]


async def link(private, in_group):
    return await private.say(link_in((await in_group.say("/home"))[-1]))


async def edit(seat, message, text):
    await seat.place.push(edited_message=message | {"text": text, "edit_date": int(seat.place.now.timestamp())})
    return await seat.answers()
