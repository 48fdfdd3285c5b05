"""Pages with every word marked, as Chromium lays them out."""

import random

import pytest

from emphasize import Style
from emphasize.formats.colors import GOOD_CONTRAST, contrast, parse_color
from tests.formats.html.constructs import MATHS, TEMPLATES
from tests.formats.support import edit, matching, open_content, stored_marks, written

PROSE = ["backups", "fail", "quietly", "restore", "weekly", "offline", "copies", "survive"]
# Bold is no wider in this typeface, so every word must stay exactly where it was.
BASE_CSS = "body{font:16px/24px monospace;width:400px}"
UNSEEN_CSS = """.row,.cards>li{display:flex;gap:9px;justify-content:space-between}
    .grid{display:grid;grid-template-columns:1fr 1fr} .row span{margin-left:20px}"""
OWN_CSS = [
    "",
    "li{display:grid;grid-template-columns:30px 1fr} li::before{content:'>'}",
    "strong,em,u,mark{font:inherit;text-decoration:none;background:none;color:inherit}",
    "p strong,p em,p u,p mark{display:block;font-size:2em} p span{padding:0 9px}",
    ":root{--page:#111} body{background:var(--page);color:#eee} mark{color:inherit}",
    "body{background:yellow;font-weight:300} td{background:darkred;color:white}",
    "body{color:#b00} @media (min-width:1px){div{display:flex}}",
]
CONTAINERS = [
    "<p>{}</p>",
    "<p>{}",
    "<div>{}</div>",
    "<ul><li>{}<li>{}</ul>",
    "<ul class=cards><li><span>1</span> {}</li></ul>",
    "<div class=row>\n  {}\n  <span>{}</span></div>",
    "<div class=grid>{}<br>{}<img alt=word width=9 height=9>{}</div>",
    "<div style='display:inline-flex;flex-direction:column'>{}</div>",
    "<table><tr><td>{}<td>{}</table>",
    "<p><font face=monospace>{}<p>{}</font></p>",
    "<b style='font-weight:inherit'><p><span style='font-weight:400'>{}</span></p></b>",
]
INLINE_CODE = [
    *MATHS,
    *(each for each in TEMPLATES if not each.startswith(("{%", "{#", "{{<", "<"))),
    "<code>word</code>",
    "<a href=word>word</a>",
    "<!-- word -- > word -->",
    "<script><!--\n'<script></script> word'\n//--></script>",
]
BLOCK_CODE = [
    *(f"<div>{each}</div>" for each in TEMPLATES),
    "<div class=mermaid>graph LR\nword --> word</div>",
    "<textarea><p>word</textarea>",
    "<pre>word</pre>",
    "<svg height=20><text y=15>word</text></svg>",
    "<select><option>word</select>",
]
WORDS_SCRIPT = """([html, css]) => {
    document.open(); document.write(html); document.close();
    document.head.insertAdjacentHTML("afterbegin", `<style>${css}</style>`);
    const words = [], range = document.createRange();
    const kinds = NodeFilter.SHOW_TEXT | NodeFilter.SHOW_COMMENT;
    const nodes = document.createTreeWalker(document.body, kinds);
    while (nodes.nextNode()) {
        const node = nodes.currentNode, styles = [];
        for (let each = node.parentElement; each; each = each.parentElement)
            styles.push(getComputedStyle(each));
        const backgrounds = styles.map(style => style.backgroundColor);
        for (const found of node.data.matchAll(/\\w+/g)) {
            range.setStart(node, found.index);
            range.setEnd(node, found.index + found[0].length);
            const box = range.getBoundingClientRect();
            words.push({
                text: found[0], x: box.x, y: box.y,
                bold: styles[0].fontWeight >= 600,
                italic: styles[0].fontStyle == "italic",
                underline: styles.some(s => s.textDecorationLine == "underline"),
                color: styles[0].color,
                highlight: backgrounds.find(color => !color.startsWith("rgba")) ?? "white",
            });
        }
    }
    return words;
}"""


@pytest.fixture(scope="module")
def words_of(browser):
    page = browser.new_page()
    page.route("**/*", lambda route: route.abort())
    return lambda html: page.evaluate(WORDS_SCRIPT, [html, UNSEEN_CSS])


def random_page(generator, css):
    def line():
        parts = generator.choices(PROSE, k=generator.randint(2, 7))
        if generator.random() < 0.6:
            parts.insert(generator.randint(1, len(parts)), generator.choice(INLINE_CODE))
        return " ".join(parts)

    blocks = [each.format(line(), line(), line()) for each in CONTAINERS]
    blocks += generator.sample(BLOCK_CODE, 4)
    generator.shuffle(blocks)
    return f"<!doctype html><style>{BASE_CSS}{css}</style><body>{''.join(blocks)}"


@pytest.mark.parametrize("style", Style)
@pytest.mark.parametrize("seed", range(len(OWN_CSS)))
def test_all_prose_shows_its_mark_and_nothing_else_changes(seed, style, words_of):
    source = random_page(random.Random(f"{seed} {style}"), OWN_CSS[seed])
    document = open_content(".html", source, style)
    marks = stored_marks(document.apply(list(map(matching(r"\w+"), document.passages))))
    output = written(document)

    before, after = words_of(source), words_of(output.decode())
    assert [word["text"] for word in after] == [word["text"] for word in before]
    for old, new in zip(before, after, strict=True):
        assert (new["x"], new["y"]) == pytest.approx((old["x"], old["y"]), abs=1), old["text"]
        if old["text"] in PROSE:
            assert new[style] != old[style]
            assert (
                contrast(*(parse_color(new[key]) for key in ("color", "highlight")))
                >= GOOD_CONTRAST
            )
        elif old["text"] == "word":
            assert new[style] == old[style]

    assert not edit(".html", output, matching(r"\w+"), style)[2]
    undone = open_content(".html", output)
    undone.remove(marks)
    assert written(undone).decode() == source
