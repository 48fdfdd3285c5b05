import pytest

from emphasize import Location, Notice, NoticeCode
from tests.formats.support import opened
from tests.samples import SLIDES, WRITERS


@pytest.mark.parametrize(
    ("suffix", "place", "location"),
    [
        (".pptx", "slide 2", {"slide": 2}),
        (".odp", "slide 2", {"slide": 2}),
        (".docx", "paragraph 4", {"paragraph": 4}),
        (".md", "line 8", {"slide": 2, "line": 8}),
        (".html", "slide 2", {"slide": 2, "line": 4}),
        (".srt", "00:00:06", {"time": 6}),
    ],
)
def test_a_place_is_given_in_words_and_as_numbers(suffix, place, location):
    last = opened(suffix, WRITERS[suffix](SLIDES)).passages[-1]
    assert (last.place, last.location.to_dict()) == (place, location)


def test_a_notice_has_a_code_and_a_location_beside_its_wording():
    (notice,) = opened(".srt", "1\n00:01:02,500 --> 00:01:03,000\na < b\n").notices
    assert (notice.code, notice.location) == (NoticeCode.STRAY_MARKUP, Location(time=62.5))
    assert notice == Notice("00:01:02", notice.reason)
    assert notice.to_dict() == {
        "place": "00:01:02",
        "reason": notice.reason,
        "code": "stray_markup",
        "location": {"time": 62.5},
    }
