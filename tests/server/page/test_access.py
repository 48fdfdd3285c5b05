"""Readable and reachable."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from emphasize.formats.colors import contrast, parse_color
from tests.samples import SLIDES, as_pptx, as_srt
from tests.server.decks import DARK, STRESSED_IN_RED
from tests.server.page.test_pictures import StubLibreOffice, wait_for_picture

# Goes through every mix of style and heat map, and gives each pair of ink and backdrop seen.
COLOR_PAIRS = """() => {
  const pairs = new Set();
  const backdrop = (node) => {
    const color = getComputedStyle(node).backgroundColor;
    return color === "rgba(0, 0, 0, 0)" ? backdrop(node.parentElement) : color;
  };
  const pick = (value) => {
    Object.assign(document.querySelector("#color"), { value }).dispatchEvent(new Event("input"));
  };
  for (const style of document.querySelectorAll("#styles input:enabled")) {
    style.click();
    for (const color of ["#ffff00", "#000080", "#808080", null]) {
      color ? pick(color) : document.querySelector("#usual-color").click();
      for (const _ of ["with", "without"]) {
        document.querySelector("#heat").click();
        for (const word of document.querySelectorAll(".word")) {
          pairs.add(`${getComputedStyle(word).color}|${backdrop(word)}`);
        }
      }
    }
  }
  return [...pairs].map((pair) => pair.split("|"));
}"""


def violations(tab):
    results = Axe().run(tab.page).response["violations"]
    return [(each["id"], [node["html"] for node in each["nodes"]]) for each in results]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_words_have_contrast_in_every_mix_of_style_and_heat_map(tab, theme):
    tab.page.emulate_media(color_scheme=theme)
    tab.write("Most teams never test a restore")
    pairs = tab.page.evaluate(COLOR_PAIRS)
    for content, name in ((DARK, "a.pptx"), (STRESSED_IN_RED, "b.pptx"), (as_srt(SLIDES), "c.srt")):
        tab.open(content, name)
        pairs += tab.page.evaluate(COLOR_PAIRS)
    assert len(pairs) > 30
    assert [pair for pair in pairs if contrast(*map(parse_color, pair)) < 4.5] == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_violation(tab, server, theme):
    server.state.libreoffice = StubLibreOffice()
    server.state.libreoffice.may_draw.set()
    tab.page.emulate_media(color_scheme=theme)
    tab.reload()
    tab["#example"].click()
    tab.choose("Colour")
    tab["#color"].fill("#ffff00")
    tab["#heat"].check()
    expect(tab["#legend"]).to_be_visible()
    tab.pick(b"junk", "a.pdf")
    expect(tab["#error"]).to_contain_text("PDF")
    assert violations(tab) == []
    tab.open(STRESSED_IN_RED)
    tab["#skip"].check()
    tab["#next"].click()
    wait_for_picture(tab)
    assert violations(tab) == []


def test_the_keyboard_moves_by_word_and_line_and_never_loses_its_place(tab):
    def press(*keys):
        for key in keys:
            tab.keys.press(key)
        return tab[":focus"]

    tab["#text"].focus()
    tab.open(as_pptx([("Title", "One two", "Six ten", "End"), ("Links", "---"), ("…",)]))
    expect(tab[":focus"]).to_have_text("Title")
    expect(press("ArrowDown", "Home", "ArrowRight", "ArrowRight")).to_have_text("two")
    expect(press("ArrowDown")).to_have_text("ten")
    expect(press("Space", "ArrowDown", "Enter", "ArrowUp")).to_have_text("Six")
    expect(press("PageDown")).to_have_text("Links")
    expect(press("PageDown")).to_have_id("slide")
    expect(press("Control+z")).to_have_text("Title")
    tab.shows("ten")
    for button in ("#undo", "#previous", "#next"):
        tab[button].focus()
        expect(press("Enter", "Enter", "Enter")).to_have_id(button[1:])
    tab["#close"].focus()
    expect(press("Enter")).to_have_id("text")


def test_a_dropped_folder_or_two_files_get_a_plain_answer(tab, tmp_path):
    session = tab.page.context.new_cdp_session(tab.page)

    def drop(*paths):
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            session.send("Input.dispatchDragEvent", {"type": step, "x": 9, "y": 9, "data": data})

    files = [tmp_path / "a.md", tmp_path / "b.md"]
    for file in files:
        file.write_text("Always test a restore")
    drop(tmp_path)
    expect(tab["#error"]).to_contain_text("is a folder")
    drop(*files)
    expect(tab["#error"]).to_contain_text("one file at a time")
    drop(files[0])
    tab.shows("restore")


def test_it_fits_a_phone(tab):
    tab.page.set_viewport_size({"width": 340, "height": 700})
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 340
    tab.open()
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 340


def test_the_api_docs_explain_and_try_a_call_with_no_outside_request(tab, tmp_path):
    tab.page.goto(f"{tab.url}/docs")
    for fact in ("code points", ".pptx", '[[{"start": 0, "end": 5}]', "20 MB", "Default: bold"):
        expect(tab["main"]).to_contain_text(fact)
    route = tab[".opblock"].filter(has=tab["[data-path='/v1/apply']"])
    route.get_by_role("button", name="Try it out").click()
    (file := tmp_path / "a.md").write_text("Always test a restore")
    route.locator("[type=file]").set_input_files(file)
    with tab.page.expect_response("**/v1/apply") as answer:
        route.get_by_role("button", name="Execute").click()
    assert (answer.value.status, answer.value.headers["x-emphasize-phrases"]) == (200, "1")
