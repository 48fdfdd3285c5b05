import pytest

from tests.formats.support import edit, marked, matching, opened, texts


@pytest.mark.parametrize(
    "markup",
    [
        *(
            f"<{tag}>word</{tag}>"
            for tag in ["title", "textarea", "script", "style", "pre", "code", "svg", "math", "b"]
        ),
        "<textarea><p>word</p></textarea>",
        "<select><option>word<option>word</select>",
        '<a href="word">word</a>',
        '<img alt="word"><!-- word --><![odd word]>',
        "<p hidden>word</p>",
        '<aside class="notes">word</aside>',
        "<table>word<tr><th>word</table>",
        r"<p>\(word\)</p>",
    ],
)
def test_what_isnt_prose_is_left_alone(markup):
    assert marked(".html", f"{markup}\x0c\u2028\r<P>a word") == (
        f"{markup}\x0c\u2028\r<P>a <strong>word</strong>"
    )


def test_entities_stay_whole_and_tags_nest():
    output = marked(".html", "<p>a < caf&eacute;\n  <span>au lait</span>", "é au")
    assert output == "<p>a < caf<strong>&eacute;</strong>\n  <span><strong>au</strong> lait</span>"


def test_a_declared_charset_is_used_and_kept():
    source = '<meta charset="koi8-r"><p>да word'.encode("koi8-r")
    output, document, _ = edit(".html", source, matching("word"))
    assert document.passages[0].text == "да word"
    assert output == source.replace(b"word", b"<strong>word</strong>")


def test_a_reveal_deck_divides_by_section():
    source = """<div class="reveal"><section><h1>A</h1><h2>a</h2></section>
    <section> <section>B</section> <section><ol><li>C</ol></section> </section></div>"""
    first, _, last = passages = opened(".html", source).passages
    assert [passage.place for passage in passages] == ["slide 1", "slide 2", "slide 3"]
    assert texts(first, first.titles) == ["A", "a"]
    assert last.list_items[0].numbered


def test_omitted_end_tags_dont_count_as_nesting():
    (passage,) = opened(".html", "<table>" + "<tr><td><p>cell" * 400).passages
    assert passage.text.count("cell") == 400
