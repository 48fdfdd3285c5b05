import json
import re
import tracemalloc

import nbformat
import pytest

from emphasize import NoticeCode
from emphasize.base import limits
from tests.formats.support import edit, marked, matching, opened, texts


def cell(source, slide_type=None, cell_type="markdown", **fields):
    metadata = {"slideshow": {"slide_type": slide_type}} if slide_type else {}
    return {"cell_type": cell_type, "metadata": metadata, "source": source, **fields}


def code(source, slide_type=None, outputs=()):
    return cell(source, slide_type, "code", execution_count=None, outputs=outputs)


def notebook(*cells, **options):
    fields = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(fields, **options)


def assert_marks(expected):
    """Each «word» is marked, and no other."""
    expected = expected.replace(r"\u00ab", "«").replace(r"\u00bb", "»")
    output = marked(".ipynb", re.sub("[«»]", "", expected))
    assert output == re.sub("[«»]", "**", expected)
    nbformat.validate(nbformat.reads(output, as_version=4))


@pytest.mark.parametrize("ensure_ascii", [True, False])
@pytest.mark.parametrize("indent", [None, 1, "\t"])
def test_only_markdown_changes_however_the_json_is_written(indent, ensure_ascii):
    output = {"output_type": "stream", "name": "stdout", "text": ["é word\n"] * 30}
    cells = (
        cell('é 😀 "a" \\ «word»\n\n«word»'),
        cell(["«word» a\n", "", "«wo", "rd» a «word»\n", "«word»"]),
        cell([]),
        code("word", outputs=[output]),
        cell("word", cell_type="raw"),
    )
    assert_marks(notebook(*cells, indent=indent, ensure_ascii=ensure_ascii))


def test_escapes_keep_their_spelling_and_new_quotes_are_escaped():
    source = notebook(cell("a/b word")).replace("/", r"\/").replace("word", r"w\u006Frd")
    output = marked(".ipynb", source, style="color")
    assert r"a\/b <span style=\"color:#C00000\">w\u006Frd</span>" in output


def test_slideshow_metadata_divides_slides():
    source = notebook(
        cell("Hidden", "skip"),
        cell("# First"),
        code("run()", "slide"),
        cell("## Second\n\n- one"),
        cell("Spoken", "notes"),
        cell("## More\n\n- two `x`", "fragment"),
        cell("Third", "subslide"),
    )
    passages = opened(".ipynb", source).passages
    assert [(each.text, each.location.to_dict()) for each in passages] == [
        ("First", {"slide": 1, "cell": 2}),
        ("Second\none\nMore\ntwo x", {"slide": 2, "cell": 4}),
        ("Third", {"slide": 3, "cell": 7}),
    ]
    second = passages[1]
    assert texts(second, second.titles + second.locked) == ["Second", "More", "x"]
    assert [second.text[item.start :][:3] for item in second.list_items] == ["one", "two"]


def test_without_slides_a_cell_is_a_passage_with_the_heading_before_it():
    passages = opened(".ipynb", notebook(cell("# Title"), cell("One"), cell("Two"))).passages
    assert [(p.text, p.place) for p in passages] == [("Title\nOne", "cell 1"), ("Two", "cell 3")]


def test_what_one_cell_leaves_open_does_not_reach_the_next():
    assert_marks(notebook(cell("```\nword", "slide"), cell("A «word»")))


def test_a_note_is_prose_and_not_a_speakers():
    assert_marks(notebook(cell("A «word»\n\n---\n\nNote: a «word»")))


def test_maths_is_what_jupyter_takes_for_it():
    source = "$ a word $ «word» $5 word $6 `$` «word» \\$ «word» $\n\n«word» $$ word $$"
    assert_marks(notebook(cell(source)))


def test_comments_and_notes_switch_off():
    off, on = "\n\n<!-- emphasize: off -->\n\n", "\n\n<!-- emphasize: on -->\n\n"
    cells = (
        *(cell("word", "slide"), cell(f"word{off}")),
        *(cell("word", "slide"), cell("emphasize: off", "notes")),
        cell(f"«word» `{off.strip()}`", "slide"),
        *(cell(f"«word»{off}word", "slide"), cell("word", "slide"), cell(f"word{on}«word»")),
    )
    assert_marks(notebook(*cells))


def test_a_notice_names_its_cell():
    source = notebook(code(""), cell("A word <!-- emphasize: off -->"))
    (notice,) = opened(".ipynb", source).notices
    assert (notice.place, notice.code) == ("cell 2", NoticeCode.SWITCHED_OFF)


def test_large_outputs_pass_the_text_limit_in_little_memory():
    picture = {"image/png": "A" * (limits.TEXT_FILE_BYTES // 10)}
    outputs = [{"output_type": "display_data", "metadata": {}, "data": picture}]
    cells = [cell("😀 word"), *[code("plot()", outputs=outputs)] * 12]
    source = notebook(*cells, ensure_ascii=False).encode()
    tracemalloc.start()
    output = edit(".ipynb", source, matching("word"))[0]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert output == source.replace(b"word", b"**word**")
    assert peak < 3 * len(source)  # as text, the one emoji would make it four bytes a character
