"""The slide as it will look."""

import io
import threading
from base64 import b64decode

from PIL import Image
from playwright.sync_api import expect

from emphasize.base.cancellation import checkpoint
from emphasize.base.errors import InputError
from tests.samples import SLIDES, as_pptx
from tests.server.decks import runs_in
from tests.server.support import PATIENCE, wait_until


class StubLibreOffice:
    def __init__(self):
        self.asked, self.finished = [], []
        self.may_draw, self.is_broken = threading.Event(), False

    def draw(self, deck, name, slides):
        bold = [text for text, run in runs_in(deck.read_bytes()).items() if run.font.bold]
        self.asked.append(slides)
        wait_until(lambda: checkpoint() or self.may_draw.is_set())
        if self.is_broken:
            raise InputError(f"LibreOffice could not draw {name}.")
        self.finished.append(bold)
        Image.new("RGB", (16, 9)).save(jpeg := io.BytesIO(), "JPEG")
        return dict.fromkeys(slides, jpeg.getvalue())


def install(libreoffice, server, tab):
    server.state.libreoffice = libreoffice
    tab.reload()


def wait_for_picture(tab):
    tab.page.wait_for_selector("#preview:not([aria-busy]) img", timeout=5000 * PATIENCE)


def test_the_real_slide_shows_the_chosen_emphasis(tab, server, real_libreoffice):
    install(real_libreoffice, server, tab)
    tab.choose("Highlight")
    tab["#color"].fill("#00ff00")
    tab.open()
    wait_for_picture(tab)
    expect(tab["#outline img"]).to_have_count(len(SLIDES))
    picture = Image.open(io.BytesIO(b64decode(tab["#picture"].get_attribute("src").split(",")[1])))
    colors = picture.getcolors(picture.width * picture.height)
    assert sum(count for count, (r, g, b) in colors if g > 230 and r < 30 and b < 30) > 1000


def test_clicks_never_wait_for_a_picture_and_stop_one_that_is_outdated(tab, server):
    install(office := StubLibreOffice(), server, tab)
    tab.open(as_pptx([SLIDES[0], *[("More", "Nothing here")] * 40]))
    wait_until(lambda: office.asked)
    tab.word("Most").click()
    tab.shows("Most", "restore")
    assert runs_in(tab.downloaded())["Most"].font.bold
    wait_until(lambda: len(office.asked) > 1)
    office.may_draw.set()
    wait_for_picture(tab)
    assert "Most" in office.finished[0]
    assert max(map(max, office.asked)) < 20


def test_a_failed_picture_is_explained_and_can_be_tried_again(tab, server):
    install(office := StubLibreOffice(), server, tab)
    office.is_broken = True
    office.may_draw.set()
    tab.open()
    expect(tab["#no-pictures"]).to_contain_text("could not draw talk.pptx")
    tab.word("Most").click()
    tab.shows("Most", "restore")
    office.is_broken = False
    tab["#retry-pictures"].click()
    wait_for_picture(tab)
