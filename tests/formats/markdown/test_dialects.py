import re

import pytest

from emphasize import EmphasizeError
from emphasize.formats.markdown.dialects import Tool, detect_dialect
from tests.formats.support import marked, opened


def head(yaml):
    return f"---\n{yaml}\n---\n\n"


@pytest.mark.parametrize(
    ("source", "tool"),
    [
        (head("theme: gaia") + "a\n\n---\n\nNote: b", Tool.MARP),
        (head("theme: default") + "a\n\n---\n\nb", Tool.MARP),
        (head("transition: fade") + "![bg](a.png)", Tool.MARP),
        (head("theme: default") + "a\n\n---\ntitle: B\nlevel: 2\n---\nb", Tool.SLIDEV),
        ("a\n\n---\nclass: pic\n\n# Title\n\n---\nb", Tool.REMARK),
        ("a\n\nNote: b\n\n---\n\nc", Tool.REVEAL),
        ("import A from 'a'\n\nb", Tool.MDX),
        (head("sidebar_position: 2") + "a", Tool.MDX),
        ("% Title\n% Author\n\na", Tool.PANDOC),
        (head("output:\n  word_document: default") + "a", Tool.PANDOC),
        (head("format: recipe") + "a", Tool.UNKNOWN),
        ("import duties rose\n\ncount: every parcel twice", Tool.UNKNOWN),
        ("Write `<v-click>`, or\n\n```\n<!-- _class: lead -->\n???\n```", Tool.UNKNOWN),
    ],
)
def test_the_tool_is_told_from_the_file(source, tool):
    assert detect_dialect(source, ".md").tool is tool


@pytest.mark.parametrize(
    ("suffix", "source", "numbers"),
    [
        (".md", head("marp: true") + "# A\n## a\n\n---\n\n---\n\nB", {"Aa": 1, "B": 3}),
        (".md", head("headingDivider: 2") + "<!-- x -->\n# A\n### a\n## B", {"Aa": 1, "B": 2}),
        (".md", head("headingDivider: [2]") + "## A\n# a\n\n---\n\n## B", {"Aa": 1, "B": 3}),
        (".md", "A\n\n---\nhide: true\n---\nB\n\n---\n\nC", {"A": 1, "B": None, "C": 2}),
        (".md", "layout: true\n---\nA\n--\na\n???\nx\n---\nB", {"Aa": 1, "B": 3}),
        (".md", "A\n???\nx\n--\ncount: false\na\n---\nB", {"Aa": 1, "B": 2}),
        (".md", "<!-- .slide: -->\n# A\na\n\nNote: x\n# x\n\n--\n\nB", {"Aa": 1, "B": 2}),
        (".md", "# A\n\n## B\n\n---\n\nC", {"A": 1, "B": 1, "C": 2}),
        (".md", "# A\n\n## B", {"A": None, "B": None}),
        (".qmd", head("format: revealjs") + "## A {.smaller}\n### a\n## B", {"Aa": 1, "B": 2}),
        (".qmd", head("title: T\nformat: revealjs") + "# A\n\n---\n\n## B", {"A": 2, "B": 3}),
        (".qmd", "## A\n::: callout-tip\n## a\n:::\n\n## B", {"Aa": 1, "B": 2}),
        (".qmd", '## A\n## B {visibility="hidden"}\n## C', {"A": 1, "B": None, "C": 2}),
        (".qmd", head("format: pptx") + "# A\nx1\n\n## a\n\n# B", {"Aa": 1, "B": 2}),
        (".Rmd", head("output: ioslides") + "```{r, include=FALSE}\n```\n## A", {"A": 1}),
        (
            ".Rmd",
            head("output: xaringan::moon_reader") + "A\n```\n---\n```\n---\nB",
            {"A": 1, "B": 2},
        ),
    ],
)
def test_slides_are_numbered_as_their_tool_does(suffix, source, numbers):
    passages = opened(suffix, source).passages
    assert {"".join(re.findall(r"\b\w\b", p.text)): p.location.slide for p in passages} == numbers


@pytest.mark.parametrize(
    ("suffix", "yaml", "style", "expected"),
    [
        (".md", "marp: true", "highlight", "<mark>word</mark>"),
        (".md", "sidebar_position: 1", "color", '<font color="#C00000">word</font>'),
        (".qmd", "format: beamer", "underline", "[word]{.underline}"),
        (".qmd", "format:\n  revealjs:\n    pdf-separate: true", "highlight", "<mark>word</mark>"),
    ],
)
def test_a_style_is_written_so_that_the_target_shows_it(suffix, yaml, style, expected):
    assert marked(suffix, head(yaml) + "a word", style=style) == f"{head(yaml)}a {expected}"


@pytest.mark.parametrize(
    ("suffix", "yaml", "look", "cause"),
    [
        (".md", "paginate: true", {"style": "color"}, "Marp strips"),
        (".mdx", "id: a", {"style": "highlight", "color": "00FFFF"}, "React rejects"),
        (".qmd", "format: pptx", {"style": "highlight"}, "rendered to pptx"),
        (".qmd", "format:\n  html: default\n  docx: default", {"style": "color"}, "to docx"),
        (".Rmd", "output: pdf_document", {"style": "color"}, "rendered to pdf"),
    ],
)
def test_a_style_that_would_not_show_is_refused(suffix, yaml, look, cause):
    with pytest.raises(EmphasizeError, match=cause):
        marked(suffix, head(yaml) + "a word", **look)


@pytest.mark.parametrize(
    "token",
    [
        *("#word", "#tag/word", "^word", "@word", "$word", "%word%", "++ctrl+word++", ":word:"),
        *("/usr/word", "a_word", "a=word", "word{.red}", "{word}", "word.com", ".red[word]"),
        *("🔁 every word", "https://example.org/(word)", "a::word", "~word~", "\\word"),
    ],
)
def test_a_word_that_is_not_spelled_like_prose_is_left_alone(token):
    assert marked(".md", f"a word, {token}") == f"a **word**, {token}"


@pytest.mark.parametrize(
    "line",
    ["count: every word twice", "Note: a word", "Warning: a word", "export default word settings"],
)
def test_plain_text_that_begins_like_a_directive_is_prose(line):
    assert marked(".txt", line) == line.replace("word", "**word**")


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("Title: {}\nDate: today", "metadata"),
        ("a\n\nNote: {}", "speaker_notes"),
        ("a\n\n{{< quote >}}\n{}\n{{< /quote >}}", "template"),
        ("a\n\n\\begin{quote}\n{}\n\\end{quote}", "raw_latex"),
        (head("excalidraw-plugin: parsed") + "{}", "diagram"),
        ("a\n\n+-----+\n| {} |\n+-----+", "aligned_table"),
        ("a\n\n<div>\n{}\n</div>", "html_block"),
        ("a\n\n<!-- b --> {}", "html_block"),
        ("a\n\n\t{}", "indented_code"),
        ("a [{}]", "brackets"),
        ("a[^1]\n\n[^1]: {}", "footnotes"),
        ("a\n\n% {}", "directive"),
        ("a ${}$", "equation"),
    ],
)
def test_prose_that_is_passed_over_gets_its_reason(source, code):
    source = source.replace("{}", "Every word here is worth reading")
    assert marked(".md", source) == source
    assert [notice.code for notice in opened(".md", source).notices] == [code]
