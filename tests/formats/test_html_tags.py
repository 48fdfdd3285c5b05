import pytest

from emphasize.base.types import Span
from emphasize.formats.formatting import PLAIN, Formatting
from emphasize.formats.html.tokens import parse_start_tag
from emphasize.formats.html_tags import tag_formatting, tag_pair


@pytest.mark.parametrize(
    ("tag", "formatting"),
    [
        ("<B>", Formatting(bold=True)),
        ('<b style="font-weight:normal">', Formatting(bold=False)),
        ("<mark>", Formatting(color="000000", highlight="FFFF00")),
        ("<font color=red>", Formatting(color="FF0000")),
        ("<span style='COLOR: hsl(240 100% 50%)'>", Formatting(color="0000FF")),
        ("<span style='font: italic 700 2em serif'>", Formatting(bold=True, italic=True)),
        ("<span style='background: url(red) #0f0'>", Formatting(highlight="00FF00")),
        ("<span style='color:red!important;color:blue'>", Formatting(color="FF0000")),
        ("<span style='background:transparent;text-decoration:none'>", PLAIN),
        ("<span style='border-color:red;color:rgb(;' title=bold>", PLAIN),
    ],
)
def test_a_tag_tells_its_formatting(tag, formatting):
    assert tag_formatting(*parse_start_tag(tag)) == formatting


@pytest.mark.parametrize(
    ("tag", "remainder"),
    [
        ("<em>", ("", "")),
        ('<mark style="background:#00FFFF">', ("", "")),
        ("<b id=a>", ("<span id=a>", "</span>")),
        ("<font size=2 color=red>", ("<font size=2>", "</font>")),
        ("<span style='color:red;font-size:2em'>", ('<span style="font-size:2em">', "</span>")),
    ],
)
def test_removal_keeps_what_else_a_tag_does(tag, remainder):
    assert tag_pair(tag, Span(0, len(tag)), Span(len(tag), len(tag))).remainder == remainder
