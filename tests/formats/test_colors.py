import pytest

from emphasize.formats import colors


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [
        ("#c00", "CC0000"),
        ("Gold", "FFD700"),
        ("rgb(1, 2, 255)", "0102FF"),
        ("rgba(0,0,0,0)", None),
        ("inherit", None),
    ],
)
def test_colours_are_read_as_css_spells_them(spelling, expected):
    assert colors.parse_color(spelling) == expected


@pytest.mark.parametrize(
    ("background", "ink"),
    [("FFFFFF", "000000"), ("000000", "FFFFFF"), ("000000", "FFFF00"), ("FFFFFF", "C00000")],
)
def test_a_chosen_colour_can_be_read_and_stands_out(background, ink):
    color = colors.readable_color(background, ink)
    assert colors.contrast(color, background) >= 3
    assert not colors.are_alike(color, ink)
    assert colors.contrast(colors.readable_highlight(ink, background), ink) >= 3
