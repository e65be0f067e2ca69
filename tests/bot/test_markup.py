from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rendering.markup import Html, escape, join, split
from tests.rig.telegram import visible

texts = st.text("ab <&>\n🥚", min_size=1, max_size=900)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(texts, texts)
def test_a_long_message_arrives_whole_in_parts_that_fit(plain, bold):
    parts = [visible(part, "HTML") for part in split(join([plain, Html(f"<b>{escape(bold)}.</b>")], ""), 420)]
    assert all(part.strip() and len(part.encode("utf-16-le")) <= 2 * 420 for part in parts)
    assert "".join("".join(parts).split()) == "".join(f"{plain}{bold}.".split())
