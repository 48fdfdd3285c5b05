import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.support import edit, marked, matching, opened, random_spans, texts
from tests.readers import newly_bold
from tests.shared import DOCUMENTS, needs_shared


@pytest.mark.parametrize(
    ("source", "pattern", "expected"),
    [
        ("a word here", "word", "a **word** here"),
        ("😀 é word", "word", "😀 é **word**"),
        ("C++11", r"C\+\+", "<strong>C++</strong>11"),
        ("50%off", "50%", "<strong>50%</strong>off"),
        ("Hint:text", "Hint:", "<strong>Hint:</strong>text"),
        ("**a**b", "b", "**a**<strong>b</strong>"),
        (r"C:\dir", "dir", r"C:\dir"),
        ("R&amp;D \\* x", r"&D \*", "R<strong>&amp;D \\*</strong> x"),
        ("> one\n> two", "one two", "> **one**\n> **two**"),
        ("costs $5-$10 a word", "word", "costs $5-$10 a **word**"),
        ("a\n\n---\nword here\n\n---\n", "word", "a\n\n---\n**word** here\n\n---\n"),
        ("| word |\n|-|\n| word |", "word", "| word |\n|-|\n| **word** |"),
        ("# C++11", r"C\+\+", "# C++11"),
    ],
)
def test_markup_is_placed_only_where_it_parses(source, pattern, expected):
    assert marked(".md", source, pattern) == expected


@pytest.mark.parametrize(
    "syntax",
    [
        "`word`",
        "```\nword\n```",
        "    word",
        "[word](word)",
        "[word]\n\n[word]: /word",
        "![bg word](a.png)",
        "$word_1 * x_2$",
        "$$\nword\n$$",
        r"\(word\)",
        "{{ word }}",
        "{{< word >}}",
        "x{.word}",
        ".word[word]",
        "[@word, p. 3] and @word",
        ":word:",
        "see https://example.org/word/ or word@example.org",
        "::word::",
        "<<< @/word.js",
        "<!-- word -->",
        "<div>\nword\n</div>",
        "a <kbd>word</kbd>",
        "class: word",
        "???\nword",
        "Note: word\n\nword",
        "::: {.notes}\nword\n\n::: inner\nword\n:::\nword\n:::",
        '<aside class="notes">\n\nword\n\n</aside>',
        '- word <!-- .element: class="fragment" -->',
        '- word\n  <!-- .element: class="fragment" -->',
    ],
)
def test_syntax_and_notes_are_left_alone(syntax):
    source = "---\ntitle: word\n---\n\nfirst {}\n\n" + syntax + "\n\n---\n\n# End\n\nlast {}\n"
    before = source.replace("first {}", "first word").replace("last {}", "last word")
    after = source.replace("first {}", "first **word**").replace("last {}", "last **word**")
    assert marked(".md", before) == after


def test_titles_lists_and_emphasis_are_read():
    (passage,) = opened(".md", "# Title\n1. one *it*\n   - two <mark>hi</mark>\n").passages
    assert texts(passage, passage.titles) == ["Title"]
    assert texts(passage, passage.emphasized) == ["it", "hi"]
    assert [(item.level, item.numbered) for item in passage.list_items] == [(0, True), (1, False)]


@settings(max_examples=300)
@given(st.text("ab *_`[]()<>\\!&;#-|~“。\n", min_size=1, max_size=30), st.integers())
def test_awkward_lines_keep_their_meaning(source, seed):
    output, _, placed = edit(".md", source, random_spans(random.Random(seed)))
    assert bool(newly_bold(".md", source.encode(), output)) == bool(placed)


@needs_shared
def test_every_example_of_the_commonmark_spec_keeps_its_meaning():
    spec = (DOCUMENTS / "md/commonmark-spec.txt").read_text("utf-8").replace("→", "\t")
    examples = re.findall(r"^`{32} example\n(.*?)^\.$", spec, re.DOTALL | re.MULTILINE)
    assert len(examples) > 600
    changed = 0
    for index, source in enumerate(examples):
        for spans_for in (matching(r"\w+"), matching(r"\S+"), random_spans(random.Random(index))):
            changed += bool(newly_bold(".md", source.encode(), edit(".md", source, spans_for)[0]))
    assert changed > 850
