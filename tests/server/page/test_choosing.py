"""Choosing words, tastes and slides, and changing what a file has already."""

from playwright.sync_api import expect

from emphasize.research.evaluation.corpora import read_corpus
from tests.command_line import run
from tests.readers import formatting_by_character, newly_bold, squeezed
from tests.samples import SLIDES, as_pptx
from tests.server.decks import PLAIN, SECOND_IS_SHRUNK, STRESSED_IN_RED, runs_in


def test_the_download_is_what_is_on_screen(tab):
    deck = as_pptx([("Launch <img src=x>", "🚀🚀 Ship the rocket before winter arrives"), *SLIDES])
    tab.open(deck)
    expect(tab["#slide .title"]).to_have_text("Launch <img src=x>")
    tab["#amount"].fill("0")
    tab.word("before").click()
    tab["#amount"].fill("4")
    on_screen = []
    for slide in tab["#outline button"].all():
        slide.click()
        on_screen += tab[".word.marked"].all_inner_texts()
    assert {"before", "restore", "copies"} <= set(on_screen)
    assert newly_bold(".pptx", deck, tab.downloaded()) == squeezed(on_screen)


def test_a_taste_changes_the_suggestions_and_a_skipped_slide_stays_as_it_is(tab, scorer):
    tab.open()
    tab.shows("restore")
    scored = len(scorer.texts)
    tab.choose("Readers")
    tab.shows("teams")
    tab.page.get_by_label("Skip this slide").check()
    tab.shows()
    assert newly_bold(".pptx", PLAIN, tab.downloaded()) in ("media", "differentmedia")
    assert len(scorer.texts) == scored


def test_dragging_makes_one_phrase_and_is_undone_as_one(tab):
    tab.write("😀 We use TCP/IP, mostly, and UDP/IP too")
    tab.drag("mostly", "use")
    assert tab.downloaded().decode() == "😀 We **use TCP/IP, mostly**, and UDP/IP too"
    tab["#undo"].click()
    tab.word("UDP").click()
    tab.keys.press("Shift+ArrowRight")
    assert tab.downloaded().decode() == "😀 We use TCP/IP, mostly, and **UDP/IP** too"
    assert read_corpus(tab.saved("#labels"))[0].annotations == ("OOOOOOOOOOBIIO",)
    tab.word("UDP").click()
    tab.shows("IP")


def test_the_files_own_emphasis_is_matched_and_is_removed_by_a_click(tab):
    tab.open(STRESSED_IN_RED)
    tab["#next"].click()
    tab.choose("Match file")
    tab.word("disk").click()
    expect(tab.word("offline")).to_have_attribute("aria-pressed", "false")
    runs = runs_in(tab.downloaded())
    assert [text for text, each in runs.items() if each.font.color.type] == ["restore", "copies"]
    assert str(runs["restore"].font.color.rgb) == "B00020"
    tab.word("offline").click()
    assert str(runs_in(tab.downloaded())["disk offline"].font.color.rgb) == "B00020"


def test_an_earlier_run_is_taken_back_and_the_authors_emphasis_stays(tab, tmp_path):
    tab.open(STRESSED_IN_RED)
    expect(tab["#earlier"]).to_be_hidden()
    (marked := tmp_path / "marked.pptx").write_bytes(tab.downloaded())
    tab.open(marked.read_bytes(), "marked.pptx")
    expect(tab["#earlier"]).to_contain_text("marked 2 phrases")
    tab["#take-back"].click()
    expect(tab["#slide [aria-pressed=true]"]).to_have_count(0)
    original = formatting_by_character(".pptx", STRESSED_IN_RED)
    assert formatting_by_character(".pptx", tab.downloaded()) == original
    tab["#amount"].fill("3")
    tab.shows("restore")
    # The command line takes back what the page wrote, too.
    assert run("undo", marked, "--in-place").code == 0
    assert formatting_by_character(".pptx", marked.read_bytes()) == original


def test_a_note_is_on_its_slide_in_the_pages_words_and_next_stays_put(tab):
    tab.open(SECOND_IS_SHRUNK)
    place = tab["#next"].bounding_box()
    expect(tab["#outline .flag"]).to_have_text(["", "!"])
    expect(tab["#notices li"]).to_have_count(0)
    tab["#next"].click()
    expect(tab["#notices .warning"]).to_contain_text("bold is wider")
    expect(tab["#notices"]).not_to_contain_text("--")
    assert tab["#next"].bounding_box() == place
    tab.choose("Italic")
    expect(tab["#notices li"]).to_have_count(0)
