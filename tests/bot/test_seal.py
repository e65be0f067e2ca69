"""A button works only in the chat and household that it was made for, and a personal one only for its person."""

from dataclasses import replace

import pytest

from bot.buttons import Button, Link, Seal

SEAL = Seal("0123456789abcdef01234567", "casa", "11")


def data(button, seal=SEAL):
    return seal.markup([[button]])["inline_keyboard"][0][0]["callback_data"]


def test_a_button_gives_back_its_action_and_its_whole_argument():
    assert SEAL.read(data(Button("Sì", "finished", "own:sugo"))) == ("finished", "own:sugo")
    assert SEAL.read(data(Button("Sì", "cook"))) == ("cook", "")


@pytest.mark.parametrize("elsewhere", [{"secret": "another chat's"}, {"home": "another"}], ids=["chat", "household"])
def test_a_button_is_dead_in_another_chat_or_household(elsewhere):
    assert replace(SEAL, **elsewhere).read(data(Button("Sì", "cooked", "1"))) is None


def test_anyone_in_the_chat_may_tap_unless_the_button_is_personal():
    marco, personal = replace(SEAL, person="12"), data(Button("Sì", "forget_all", personal=True))
    assert marco.read(data(Button("Sì", "cooked", "1"))) == ("cooked", "1")
    assert (SEAL.read(personal), marco.read(personal)) == (("forget_all", ""), None)


@pytest.mark.parametrize("spoilt", ["", ":", "cooked:1", "{seal}", "{seal}:cooked:2", "{seal}:undo:1", "é:cooked:1"])
def test_data_that_he_did_not_make_is_no_button(spoilt):
    assert SEAL.read(spoilt.format(seal=data(Button("Sì", "cooked", "1")).partition(":")[0])) is None


def test_buttons_that_a_release_left_in_chats_still_open():
    assert SEAL.read("mBqsfqT3w8:cooked:1") == ("cooked", "1")
    assert SEAL.read("evtarkmkfr:forget_all:") == ("forget_all", "")


def test_an_action_and_its_argument_have_52_bytes():
    assert len(data(Button("Sì", "cook", "è" * 24)).encode()) == 64
    with pytest.raises(AssertionError, match="cook is too long"):
        data(Button("Sì", "cook", "è" * 24 + "a"))


def test_a_keyboard_has_no_empty_row_and_a_link_is_not_sealed():
    keyboard = [[], [Link("Casa", "https://t.me/ubaldo_bot")], [Button("No", "refuse", style="danger")]]
    (link,), (refuse,) = SEAL.markup(keyboard)["inline_keyboard"]
    assert link == {"text": "Casa", "url": "https://t.me/ubaldo_bot"}
    assert (refuse["text"], refuse["style"]) == ("No", "danger")
