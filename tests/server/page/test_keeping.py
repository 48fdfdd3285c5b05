"""Nothing loses a review."""

from playwright.sync_api import expect

from tests.server.decks import DARK, PLAIN
from tests.server.page.tab import Tab

TEXT = "😀 Take the risk\nand recieve the reward"


def test_a_files_review_outlasts_everything_but_forgetting(tab):
    tab.write(TEXT)
    tab.open()
    tab["#next"].click()
    tab.choose("Italic")
    tab.word("building").click()

    def is_kept(tab):
        tab.shows("copies", "building")
        expect(tab.page.get_by_label("Italic")).to_be_checked()

    tab.reload()
    is_kept(tab)
    tab.open(DARK, "other.pptx")
    tab.shows("restore")
    tab.open(PLAIN, "renamed.pptx")
    is_kept(tab)
    tab.open()
    is_kept(tab)
    tab.pick(b"junk", "<i>.pptx")
    expect(tab["#error"]).to_contain_text("<i>.pptx can't be read")
    is_kept(tab)
    tab["#close"].click()
    expect(tab["#text"]).to_have_value(TEXT)
    tab.open()
    is_kept(tab)
    tab.page.get_by_role("link", name="API").click()
    tab.page.wait_for_url("**/docs")
    tab.page.go_back()
    is_kept(tab)
    is_kept(other := Tab(tab.page.context.new_page(), tab.url))

    other["#forget"].click()
    other.page.get_by_role("button", name="Forget this file's").click()
    other.shows("copies")
    tab.shows("copies")
    other.page.close()
    tab["#forget"].click()
    tab.page.get_by_role("button", name="Forget everything").click()
    expect(tab["#text"]).to_have_value("")
    assert tab.page.evaluate("localStorage.length + sessionStorage.length") == 0


def test_typed_text_outlasts_a_reload_the_example_and_ctrl_z(tab):
    tab["#text"].press_sequentially("Take the risk")
    tab.word("risk").click()
    tab.word("Take").click()
    tab.keys.press("Control+z")
    tab.shows("risk")
    expect(tab["#text"]).to_have_value("Take the risk")
    tab["#example"].click()
    tab.shows("restore")
    tab.keys.press("Control+z")
    tab.shows("risk")
    tab["#example"].click()
    tab.reload()
    tab.page.get_by_role("button", name="Bring my text back").click()
    expect(tab["#text"]).to_have_value("Take the risk")
    tab.shows("risk")


def test_a_click_follows_its_word_through_edits(tab):
    def select(text, length=0):
        script = """(box, [text, length]) => {
          box.focus();
          box.setSelectionRange(box.value.indexOf(text), box.value.indexOf(text) + length);
        }"""
        tab["#text"].evaluate(script, [text, length])

    tab.write(TEXT)
    tab.word("risk").click()
    tab.word("recieve").click()
    select("ieve", 2)
    tab.keys.type("ei")
    tab.shows("risk", "receive")
    select("risk")
    tab.keys.type("big")
    tab.shows("bigrisk", "receive")
    tab.keys.type(" ")
    tab.shows("risk", "receive")
    select("😀")
    tab.keys.insert_text("😀 Take the big risk\n")
    assert tab.downloaded().decode().startswith("😀 Take the big risk\n😀 Take the big **risk**")
    tab.write("")
    tab.write("Heading\nTake a big risk,\nand then receives the rewards")
    tab.shows("risk", "receives")
    tab.write("No risk here")
    tab.shows()


def test_clicks_survive_random_edits_around_them(tab):
    script = """async () => {
      const { follow } = await import("/page/state/follow.js");
      let seed = 1;
      const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
      const filler = () => ["the ", "risk ", "a big ", "\\n", "😀 "][below(5)];
      const failures = [];
      for (let trial = 0; trial < 300; trial++) {
        const parts = Array.from({ length: 12 }, filler);
        let at = below(parts.length);
        parts.splice(at, 0, "risk ");
        const start = (index) => parts.slice(0, index).join("").length;
        const mark = { from: start(at), to: start(at) + 4, on: true, word: "risk" };
        let choices = { marks: { 0: [mark] }, strays: [] };
        for (let step = 0; step < 8; step++) {
          const [before, index] = [parts.join(""), below(parts.length)];
          const [removed, added] = [index === at ? 0 : below(2), below(2) ? [filler()] : []];
          parts.splice(index, removed, ...added);
          if (index <= at) at += added.length - removed;
          const edit = { start: start(index), caret: start(index + added.length) };
          choices = follow(choices, before, parts.join(""), edit);
        }
        const places = choices.marks[0].map(({ from, to }) => [from, to]);
        if (String(places) !== String([start(at), start(at) + 4])) failures.push(parts.join(""));
      }
      return failures;
    }"""
    assert tab.page.evaluate(script) == []
