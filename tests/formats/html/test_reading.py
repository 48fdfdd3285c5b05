import pytest

from tests.formats.html.constructs import MATHS, TEMPLATES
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


def test_unclosed_formatting_is_no_deep_nesting():
    for row in ("<p><font size=2>word", "<font size=2>word<br>"):
        page = row * 260
        assert marked(".html", page).count("<strong>word") == 260


def test_an_unclosed_link_goes_on_into_the_next_paragraph():
    source = "<p><a href=x>word<p>word</a> word"
    assert marked(".html", source) == source.removesuffix("word") + "<strong>word</strong>"


@pytest.mark.parametrize(
    "markup",
    [
        "<!-- old -- ><p>word</p> -->",
        '<script><!--\nwrite("<script></script>"); word\n//--></script>',
        "<svg><![CDATA[ > </svg> word ]]></svg>",
        "<img alt='a > word'>",
        "{{ <script> }} word </script>",
        '<a <% if a %>title="word"<% end %>></a>',
        '<img src="<?php echo "a" ?>" alt="a word">',
        "Write to word@example.org or www.example.org/word",
    ],
)
def test_markup_ends_where_its_reader_ends_it(markup):
    assert marked(".html", f"{markup}<p>word") == f"{markup}<p><strong>word</strong>"


@pytest.mark.parametrize(
    "before", ["<!-->", "<!-- a --!>", "<code>{{</code>", "<svg><title/></svg>"]
)
def test_prose_after_odd_markup_is_still_marked(before):
    assert "<strong>word" in marked(".html", f"{before}<p>word</p><!-- }}}} -->")


@pytest.mark.parametrize(
    ("markup", "code"),
    [
        *((f"<p>a {each}</p>", "template") for each in TEMPLATES),
        *((f"<p>a {each}</p>", "equation") for each in MATHS),
        ("---\ntitle: word\n---\n", "template"),
        ("<div class=mermaid>word --> b</div>", "diagram"),
        ("<div>graph TD\nword --> b</div>", "diagram"),
        ("<textarea id=source># word</textarea>", "embedded_markdown"),
        ("<section data-markdown>word</section>", "embedded_markdown"),
        ("<py-script>import word</py-script>", "not_prose"),
        ("<p data-i18n=a>word</p>", "not_prose"),
        ("<nav>word</nav>", "not_prose"),
        ("<pre>word</pre>", "monospace"),
        ("<svg><text>word</text></svg>", "embedded_object"),
        ("<aside class=notes>word</aside>", "speaker_notes"),
        ("<style>.a{display:none}</style><p class=a>word</p>", "hidden_text"),
    ],
)
def test_a_skip_has_its_notice(markup, code):
    output, document, _ = edit(".html", f"{markup}<p>word", matching("word"))
    assert output.decode() == f"{markup}<p><strong>word</strong>"
    assert [notice.code for notice in document.notices] == [code]


@pytest.mark.parametrize(
    "line",
    [
        "{{ a }} word {{ b }}",
        "{% if a %}word{% endif %}",
        "$x$ word $y$",
        "$5 word $10",
        "$5-$10 word US$ 3",
        "<code>$a</code> word <code>$b</code>",
        "{first} word {last}",
        "50% word 20%",
    ],
)
def test_prose_beside_code_and_prices_is_marked(line):
    assert marked(".html", f"<p>{line}") == "<p>" + line.replace("word", "<strong>word</strong>")


def test_a_page_that_scripts_write_says_so():
    (notice,) = opened(".html", "<div id=app></div><script src=app.js></script>").notices
    assert "scripts" in notice.reason


@pytest.mark.parametrize(
    "deck",
    [
        "<style>.slide{display:none}</style><div class=slide>A</div><div class=slide>B</div>",
        "<div id=impress><div class=step>A</div><div class=step>B</div></div>",
        "<svg data-marpit-svg><foreignObject><section><p>A</section></foreignObject></svg>" * 2,
    ],
)
def test_other_decks_have_slide_numbers_too(deck):
    assert [passage.location.slide for passage in opened(".html", deck).passages] == [1, 2]


@pytest.mark.parametrize(
    "title",
    ["<div class=slide-title>", "<div role=heading>", "<div style='font-size:32pt'>"],
)
def test_a_title_needs_no_heading_tag(title):
    (passage,) = opened(".html", f"{title}Backups</div><p>Keep three copies").passages
    assert texts(passage, passage.titles) == ["Backups"]


@pytest.mark.parametrize(
    "second",
    [
        "<section><p>word<!-- emphasize: off --></section>",
        "<!-- emphasize: off --><section><p>word</section>",
        "<section><p>word<aside class=notes><p>Slowly.<p>emphasize: off</aside></section>",
        "<section data-notes='emphasize: off'><p>word</section>",
        "<section><p>word {# emphasize: off #}</section>",
        "<section><img><!-- emphasize: off --></section>",
    ],
)
def test_a_slide_can_be_switched_off(second):
    plain, bold = "<section>word</section>", "<section><strong>word</strong></section>"
    source = f"<div class=reveal>{plain}{second}{plain}</div>"
    assert marked(".html", source) == f"<div class=reveal>{bold}{second}{bold}</div>"


def test_comments_fence_a_region():
    region = "<!-- emphasize: off -->word<h2>A</h2><p>word<!-- emphasize: on -->"
    bold = "<strong>word</strong>"
    assert marked(".html", f"<p>word {region} word") == f"<p>{bold} {region} {bold}"


@pytest.mark.parametrize(
    "unit",
    ["{{", "<!--", "<a b='", "$a", "{", "\\begin{a}", "[a ", "@a(", "<script><!--", "a.", "<<"],
)
def test_openers_that_never_close_leave_the_prose_before_them(unit):
    assert "<strong>word" in marked(".html", "<p>word<p>" + unit * 5000)
