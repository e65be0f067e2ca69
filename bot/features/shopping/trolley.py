"""What people say in the shop and on the way home: all of it, all but the eggs, that's the lot."""

from collections.abc import Mapping

from bot.buttons import Button
from bot.feature import Feature
from bot.features.shopping.putting_away import bring_home, has_just_put_away, put_away_ticked, take_back_out
from bot.features.shopping.sheet import edition, in_a_line, named, open_button, redraw, refresh
from bot.features.shopping.writing import lines_plainly_named
from bot.turn import Turn
from kitchen.grammar.shopping import bare, read_wanted
from kitchen.quantity import SOME
from storage.records.shopping import is_shopping as is_on_a_trip
from storage.records.shopping import shopping_list

feature = Feature()


@feature.button("list_got_all")
async def got_it_all(turn: Turn, argument: str) -> None:
    """A list that has changed since it was drawn is only drawn again: nobody bought what they never saw."""
    seen, _, page = argument.partition(":")
    if seen == edition(turn):
        await bring_home(turn, shopping_list(turn.home).lines.values(), page)
    else:
        await redraw(turn, page)
        if shopping_list(turn.home).lines:
            turn.say(turn.words("list.changed"))


@feature.phrase("list_bought_all_but")
async def bought_all_but(turn: Turn, slots: Mapping[str, str]) -> bool:
    """What has already come off the list may be named beside what is still on it."""
    wanted, unread = read_wanted(bare(slots["things"]), turn.language, turn.today)
    is_plain = not unread and all(one.is_only_a_name and one.line.amounts == (SOME,) for one in wanted)
    listed = [line for one in wanted if is_plain for line in shopping_list(turn.home).meant(one.line.food)]
    if left := lines_plainly_named(turn, slots["things"]) or (all(one.is_familiar for one in wanted) and listed):
        await bring_home(turn, [line for line in shopping_list(turn.home).lines.values() if line not in left])
    return bool(left)


@feature.phrase("list_got")
async def got_these(turn: Turn, slots: Mapping[str, str]) -> bool:
    """The list knows how many "the eggs" are, and that the soap is for no pantry."""
    lines = shopping_list(turn.home).lines and lines_plainly_named(turn, slots["things"])
    if not lines or not (is_on_a_trip(turn) or any(not line.is_food or line.amounts != (SOME,) for line in lines)):
        return False
    await put_away_ticked(turn, only=lines)
    return True


@feature.phrase("list_sold_out")
async def sold_out(turn: Turn, slots: Mapping[str, str]) -> bool:
    if not (lines := lines_plainly_named(turn, slots["things"])):
        wanted, unread = read_wanted(bare(slots["things"]), turn.language, turn.today)
        return not unread and await take_back_out(turn, [one.line.food for one in wanted])
    for line in lines:
        shopping_list(turn.home).tick(line.id, ticked=False)
    refresh(turn)
    still = in_a_line(turn.words, [named(turn.words, line) for line in lines])
    turn.say(turn.words("list.still_to_buy", lines=still), [[open_button(turn.words)]])
    return True


@feature.phrase("list_enough")
async def that_is_all(turn: Turn, slots: Mapping[str, str]) -> bool:
    """ "That's everything" is about the shopping only while some is being done."""
    is_shopping = is_on_a_trip(turn) and bool(shopping_list(turn.home).ticked() or has_just_put_away(turn))
    return is_shopping and await done_shopping(turn, slots)


@feature.phrase("list_done")
async def done_shopping(turn: Turn, _: Mapping[str, str]) -> bool:
    words, shopping = turn.words, shopping_list(turn.home)
    if shopping.ticked():
        await put_away_ticked(turn)
    elif is_on_a_trip(turn) and has_just_put_away(turn):
        turn.say(words("list.all_put_away"), [[Button(words("dinner.button.cook"), "cook"), open_button(words)]])
    elif shopping.lines:
        things = in_a_line(words, [named(words, line) for line in shopping.in_walking_order(turn.language)])
        got_all = Button(words("list.button.got_all"), "list_got_all", f"{edition(turn)}:0", "success")
        turn.say(words("list.got_all", lines=things), [[got_all, open_button(words)]])
    else:
        turn.say(words("list.what_did_you_get"))
        turn.expect("foods", "bought")
    return True
