import pytest

from kitchen.importers.decoding import decode
from kitchen.value import Refusal


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["LATTE €1,20\nCAFFÈ €3,00", "tè", "½ cup crème fraîche, 350°F", "l’olio\nQuantità"])
def test_a_small_file_keeps_its_accents_and_signs(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("content", "reason"), [(b"", "file.empty"), (b"\xef\xbb\xbf", "file.empty"), (bytes(range(256)), "file.not_text")]
)
def test_what_is_no_text_is_refused(content, reason):
    with pytest.raises(Refusal) as refused:
        decode(content)
    assert refused.value.reason == reason
