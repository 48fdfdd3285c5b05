"""Existing emphasis, clearing it, and `emphasize: off`."""

import pytest

from tests.formats.support import cleared, edit, marked, matching, opened, texts


@pytest.mark.parametrize(
    ("markup", "style", "color"),
    [
        ("__{}__", "bold", None),
        ("_{}_", "italic", None),
        ("<b>{}</b>", "bold", None),
        ("=={}==", "highlight", "FFFF00"),
        ("[{}]{{.underline}}", "underline", None),
        ("[{}]{{.mark}}", "highlight", "FFFF00"),
        ('[{}]{{style="color: red;"}}', "color", "FF0000"),
        ('<span style="color:blue">{}</span>', "color", "0000FF"),
        ('<font color="#C00000">{}</font>', "color", "C00000"),
    ],
)
def test_emphasis_is_reported_and_can_be_cleared(markup, style, color):
    line = "{} words, and more {}\n"
    source = line.format(markup.format("Two"), markup.format("of snake_case"))
    (passage,) = opened(".md", source).passages
    assert [(*texts(passage, [e.span]), e.style, e.color) for e in passage.emphasis] == [
        ("Two", style, color),
        ("of snake_case", style, color),
    ]
    assert cleared(".md", source).decode() == line.format("Two", "of snake_case")


@pytest.mark.parametrize("markup", ['<span style="color:#333">{}</span>', "*{}*", "=={}=="])
def test_a_whole_line_in_one_style_is_marked_like_plain_text(markup):
    assert marked(".md", markup.format("a word here")) == markup.format("a **word** here")


def test_comparisons_are_no_highlight():
    assert not opened(".md", "if a == b or c == d, and x==1 or y==2").passages[0].emphasis


def test_emphasis_stays_where_its_text_would_turn_into_syntax():
    source = "**1.** First *of all*\n\n**#** is a sign\n\na **word** here\n"
    assert cleared(".md", source) == b"**1.** First of all\n\n**#** is a sign\n\na word here\n"


@pytest.mark.parametrize(
    "comment",
    [
        "<!-- emphasize: {} -->",
        "%% emphasize: {} %%",
        "{{/* emphasize: {} */}}",
        "{{% comment %}} emphasize: {} {{% endcomment %}}",
        "[//]: # (emphasize: {})",
    ],
)
def test_comments_fence_a_region(comment):
    blocks = ["one", comment.format("off"), "two", "# Title", "three", comment.format("on"), "four"]
    assert edit(".md", "\n\n".join(blocks), matching("[a-z]{3,}"))[2] == ["one", "four"]


@pytest.mark.parametrize(
    "source",
    [
        "# A\none\n\n# B\ntwo\n<!-- emphasize: off -->\n\n# C\nthree",
        "# A\none\n\n<!-- emphasize: off -->\n# B\ntwo\n\n# C\nthree",
        "one\n\n---\n\n<!-- emphasize: off -->\n\n# B\ntwo\n\n---\n\nthree",
        "one <!-- emphasize: off --> two <!-- emphasize: on --> three",
        "one `<!-- emphasize: off -->`\n\n```\n<!-- emphasize: off -->\n```\nthree",
        "---\nmarp: true\n---\none\n\n---\ntwo\n<!--\nSmile.\nemphasize: off\n-->\n\n---\nthree",
        "one\n\n---\nemphasize: off\n---\ntwo\n\n---\n\nthree",
        "one\n---\ntwo\n???\nemphasize: off\n---\nthree",
        "one\n\n---\n\ntwo\n\nNote: emphasize: off\n\n---\n\nthree",
        "## A\none\n\n## B\ntwo\n\n::: notes\nemphasize: off\n:::\n\n## C\nthree",
        'one\n\n---\n\ntwo\n\n<aside class="notes">emphasize: off</aside>\n\n---\n\nthree',
    ],
)
def test_a_comment_or_the_notes_switch_one_slide_off(source):
    assert edit(".md", source, matching("one|two|three"))[2] == ["one", "three"]
