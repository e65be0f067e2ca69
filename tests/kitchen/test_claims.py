import pytest

from kitchen.grammar.claims import asks_for_a_change, claims_a_change, without_claims

CLAIMS = """
Noted.
Got it, noted!
Done.
I've added 3 aubergines.
I added the coffee to your list
Right. I have put milk on the shopping list.
Coffee is now on the list.
3 aubergines added to the pantry.
Your allergy has been recorded.
I’ll remind you tomorrow at eight.
No problem, I will keep that in mind.
I won't forget, I'll remember it.
Reminder set for 8.
I've ticked that off.
Adding coffee to the list.
**Saved**
Sure thing, it's on the list.
Okay, the aubergines are in the pantry now.
Leave it with me.
Task completed.
I've created a reminder for you.
È in lista.
Promemoria impostato per domani.
Ho modificato la cena per 4.
Segnato.
Va bene, fatto!
Ho aggiunto 4 carciofi.
L'ho già messo in lista.
Te lo ricordo domani alle otto.
Ti ricorderò di chiamare l'idraulico.
Aggiungo il caffè alla lista.
Le uova sono state registrate.
Carta igienica aggiunta alla lista della spesa.
Non ti preoccupare, lo terrò a mente.
"""
CHAT = """
Mah.
Salt is added at the end.
I put salt in my coffee once. Never again.
Done properly, a risotto needs no cream.
I haven't noted anything.
I've noted nothing.
Nothing has been added.
Shall I add it to the list?
I'll add it if you tell me how many.
Let me remind you that fish does not keep.
You have 6 eggs in the pantry.
I remember: Aberdeen.
Added sugar ruins it.
Garlic is often added.
I set the table at eight, always.
Put it on the list before you forget.
Rice is in the pantry.
Aggiunto il sale, assaggia.
Ti avviso: la panna no.
Hai 6 uova in dispensa.
Il sale va aggiunto alla fine.
È segno che il latte è andato.
Io ci aggiungo solo pepe.
Il pane fatto in casa dura di più.
Non ho segnato niente.
Non l'ho aggiunto.
Lo segno?
Se vuoi, lo metto in lista.
Ti ricordo che il pesce non dura.
Me lo ricordo: Lisbona.
"""


@pytest.mark.parametrize("text", CLAIMS.strip().splitlines())
def test_a_claim_is_seen(text):
    assert claims_a_change(text)


@pytest.mark.parametrize("text", CHAT.strip().splitlines())
def test_chat_a_denial_or_an_offer_is_no_claim(text):
    assert not claims_a_change(text)


def test_only_the_sentence_that_claims_is_cut():
    assert without_claims("Bravo! Ho segnato 1.5 kg di mele. Tienile al fresco.") == "Bravo! Tienile al fresco."


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("could you remind me to ring gran", True),
        ("low on coffee, stick it on the list", True),
        ("segna carta igienica", True),
        ("mettimi il latte in lista", True),
        ("remind me how pesto is made", False),
        ("what do I put in a carbonara?", False),
        ("ti ricordi di Lisbona?", False),
    ],
)
def test_a_request_for_a_change_is_seen(text, asks):
    assert asks_for_a_change(text) is asks
