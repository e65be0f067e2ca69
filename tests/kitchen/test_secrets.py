import pytest

from kitchen.recall.secrets import masked


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("La password del wifi è girasole", "girasole"),
        ("la PASSWORD di Netflix e' Gatto!2024, segnatela", "Gatto"),
        ("la password e girasole", "girasole"),
        ("password: correct horse battery staple", "correct"),
        ("password:girasole", "girasole"),
        ("pwd girasole", "girasole"),
        ("Gatto123 è la mia password", "Gatto123"),
        ("my password's hunter2", "hunter2"),
        ('the wifi password is "sunflower"', "sunflower"),
        ("ricordati il pin del bancomat 48213", "48213"),
        ("il PIN della carta di mia moglie è 4821", "4821"),
        ("cvv 123", "123"),
        ("4111111111111111", "1111"),
        ("paga con 5555-5555-5555-4444 scad. 12/28", "4444"),
        ("ecco 12 4111 1111 1111 1111 12/28", "1111"),
        ("amex 3782 822463 10005", "822463"),
        ("la mia carta è 1234 5678 9012 3456", "9012"),
        ("bonifico a IT60 X054 2811 1010 0000 0123 456 entro lunedì", "2811"),
        ("la chiave è AIza" + "x" * 35, "xxxx"),
    ],
)
def test_a_secret_is_masked(text, secret):
    assert secret not in masked(text)
    assert "•••" in masked(text)


@pytest.mark.parametrize(
    "text",
    [
        "ho dimenticato la password del wifi",
        "ho cambiato la password e ho comprato 6 uova",
        "la password è scaduta",
        "what is the password?",
        "l'ingrediente segreto è la noce moscata",
        "flatten it with a rolling pin, then bake at 200 for 1500 seconds",
        "roll with a pin to 300 mm",
        "4006381333931",
        "8076800195057 4006381333931",
        "carta forno 2 rotoli, 1000 g di farina, 2500 g di patate",
        "ho pagato 42,50 col bancomat il 12.03.2026",
        "chiama lo 0039 333 123 4567",
        "https://example.org/recipes/4111111111111111",
        "vitamina B12 500 mg",
        "ab12 ٣٣٣٣٣٣٣٣٣٣٣٣٣ İ",
    ],
)
def test_kitchen_talk_is_left_alone(text):
    assert masked(text) == text
