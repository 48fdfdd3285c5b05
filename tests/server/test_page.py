import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from emphasize.research.evaluation.corpora import read_corpus
from tests.readers import newly_bold, squeezed
from tests.samples import SLIDES, as_pptx, as_srt

DECK = as_pptx([("Launch <img src=x>", "🚀🚀 Ship the rocket before winter arrives"), *SLIDES])
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        installed = shutil.which("chromium") or shutil.which("google-chrome")
        if not installed and not Path(playwright.chromium.executable_path).exists():
            pytest.skip("Chromium is not installed")
        yield playwright.chromium.launch(executable_path=installed)


@pytest.fixture
def page(browser, url):
    page = browser.new_page()
    faults = []
    page.on("pageerror", faults.append)
    page.on("request", lambda request: url in request.url or faults.append(request.url))
    page.goto(url)
    page.wait_for_selector("[data-ready]")
    yield page
    page.close()
    assert not faults


def upload(page, name="talk.pptx", content=DECK):
    page.set_input_files(
        "#file", {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    )


def word(page, text):
    return page.locator("#slide").get_by_role("button", name=text, exact=True)


def saved(page, button):
    with page.expect_download() as download:
        page.click(button)
    return Path(download.value.path())


def test_the_download_is_what_is_on_screen(page):
    upload(page)
    expect(page.locator("#slide h2")).to_have_text("Launch <img src=x>")
    page.fill("#amount", "0")
    word(page, "before").click()
    page.fill("#amount", "4")
    expect(word(page, "before")).to_have_attribute("aria-pressed", "true")
    on_screen = []
    for slide in page.locator("#outline button").all():
        slide.click()
        on_screen += page.locator(".word.marked").all_inner_texts()
    assert len(on_screen) > 4
    assert newly_bold(".pptx", DECK, saved(page, "#download").read_bytes()) == squeezed(on_screen)


def test_the_keyboard_marks_undoes_and_turns_slides(page):
    upload(page)
    page.fill("#amount", "0")
    word(page, "Ship").focus()
    for key in (
        "ArrowRight",
        "ArrowRight",
        "Space",
        "ArrowRight",
        "Enter",
        "PageDown",
        "Control+z",
    ):
        page.keyboard.press(key)
    expect(page.locator(".word.marked")).to_have_text(["rocket"])


def test_typed_text_keeps_its_clicks_and_saves_as_labels(page):
    page.fill("#amount", "0")
    page.fill("#text", "😀 Take the risk")
    word(page, "risk").click()
    page.fill("#text", "😀 Now take the risk")
    expect(word(page, "Now")).to_be_visible()
    assert saved(page, "#download").read_text("utf-8") == "😀 Now take the **risk**"
    assert read_corpus(saved(page, "#labels"))[0].annotations == ("OOOOB",)


def test_errors_are_shown_and_lose_nothing(page):
    upload(page, "a.srt", as_srt(SLIDES))
    expect(page.locator("#file-name")).to_have_text("a.srt")
    page.get_by_text("Highlight").click()
    expect(page.get_by_role("alert")).to_contain_text("no highlight")
    expect(page.get_by_label("Bold")).to_be_checked()
    upload(page, "<i>.pptx", b"junk")
    expect(page.get_by_role("alert")).to_contain_text("<i>.pptx can't be read")
    expect(page.locator("#file-name")).to_have_text("a.srt")


def test_it_fits_a_phone_and_the_heat_map_shades_words(page):
    page.set_viewport_size({"width": 340, "height": 700})
    upload(page)
    page.check("#heat")
    expect(word(page, "rocket")).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_the_api_docs_need_no_outside_request(page, url):
    page.goto(f"{url}/docs")
    expect(page.locator("h2")).to_have_text(
        ["GET /healthz", "POST /v1/predict", "POST /v1/predict/batch", "POST /v1/apply"]
    )
