import io
import sys
import threading
import time
from types import SimpleNamespace

import psutil
import pytest
from PIL import Image

from emphasize.base.cancellation import Cancelled, run_cancellable
from emphasize.base.errors import InputError
from emphasize.server.pictures import libreoffice
from emphasize.server.pictures.excerpt import write_excerpt
from emphasize.server.pictures.libreoffice import LibreOffice
from tests.samples import SLIDES, as_odp, parts_of, zipped
from tests.server.decks import DARK, PLAIN, edited
from tests.server.support import wait_until

MACRO = b"Sub Main"
MANIFEST = "META-INF/manifest.xml"
GREEN = (0, 255, 0)


def with_linked_picture(suffix, picture):
    """A deck with a macro, and on its second slide a picture that is only linked to."""
    Image.new("RGB", (8, 8), GREEN).save(picture)
    if suffix == ".odp":
        parts = parts_of(as_odp(SLIDES))
        for name in ("Basic/script-lc.xml", "Basic/Standard/Module1.xml"):
            entry = f'<manifest:file-entry manifest:full-path="{name}" manifest:media-type=""/>'
            listed, _, end = parts[MANIFEST].rpartition(b"</")
            parts |= {name: MACRO, MANIFEST: listed + entry.encode() + b"</" + end}
        frame = (
            '<draw:frame svg:x="0cm" svg:y="0cm" svg:width="30cm" svg:height="30cm"><draw:image '
            f'xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="{picture.as_uri()}"/>'
            "</draw:frame></draw:page>"
        )
        before, _, after = parts["content.xml"].rpartition(b"</draw:page>")
        return zipped(parts | {"content.xml": before + frame.encode() + after})

    def link(deck):
        slide = deck.slides[1]
        slide.element.set("show", "0")  # hidden, and reviewed all the same
        slide.shapes.add_picture(str(picture), 0, 0, deck.slide_width, deck.slide_height)
        (blip,) = slide.element.xpath(".//a:blip")
        ((embed, relationship),) = blip.items()
        kind = slide.part.rels[relationship].reltype
        blip.attrib.clear()
        blip.set(embed.replace("embed", "link"), slide.part.relate_to(picture.as_uri(), kind, True))

    return zipped(parts_of(edited(DARK, link)) | {"ppt/vbaProject.bin": MACRO})


@pytest.mark.parametrize("suffix", [".pptx", ".odp"])
def test_an_excerpt_has_no_other_slide_no_macro_and_no_outside_link(suffix, tmp_path):
    (deck := tmp_path / f"a{suffix}").write_bytes(with_linked_picture(suffix, tmp_path / "p.png"))
    write_excerpt(deck, "a", [2], excerpt := tmp_path / f"b{suffix}")
    before, after = (b"".join(parts_of(path.read_bytes()).values()) for path in (deck, excerpt))
    for unwanted in (b"/p.png", MACRO, b"Why back"):
        assert (unwanted in before, unwanted in after) == (True, False)
    assert b"What to d" in after


@pytest.mark.parametrize("suffix", [".pptx", ".odp"])
def test_libreoffice_draws_the_slide_asked_for_without_its_link(suffix, tmp_path, real_libreoffice):
    (deck := tmp_path / f"a{suffix}").write_bytes(with_linked_picture(suffix, tmp_path / "p.png"))
    ((number, jpeg),) = real_libreoffice.draw(deck, "a", [2]).items()
    picture = Image.open(io.BytesIO(jpeg))
    assert (number, max(picture.size)) == (2, 1440)
    background = (16, 32, 64) if suffix == ".pptx" else (255, 255, 255)
    colors = picture.resize((40, 30), Image.NEAREST).getcolors(1200)
    assert max(colors)[1] == pytest.approx(background, abs=4)


@pytest.fixture
def stuck(tmp_path, temporary_folder):
    """Draws with a launcher whose worker never ends, then checks that nothing is left of it."""
    if sys.platform == "win32":
        pytest.skip("the stand-in for LibreOffice is a shell script")
    script = f'#!/bin/sh\ncd "{tmp_path}"\nsleep 600 &\necho $! > new\nmv new pid\nwait\n'
    (program := tmp_path / "soffice").write_text(script)
    program.chmod(0o755)
    (deck := tmp_path / "a.pptx").write_bytes(PLAIN)
    office = LibreOffice(str(program))
    yield lambda: office.draw(deck, "a.pptx", [1])
    wait_until(lambda: has_ended(int((tmp_path / "pid").read_text())))
    office.remove_profile()
    assert list(temporary_folder.iterdir()) == []


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_stuck_libreoffice_is_ended_at_the_time_limit(stuck, tmp_path, monkeypatch):
    def leaps_once_it_runs():
        return 1e6 * (tmp_path / "pid").exists()

    clock = SimpleNamespace(monotonic=leaps_once_it_runs, sleep=time.sleep)
    monkeypatch.setattr(libreoffice, "time", clock)
    with pytest.raises(InputError, match=r"could not draw a\.pptx \(it took over 60 seconds"):
        stuck()


def test_libreoffice_is_ended_when_nobody_waits_for_it(stuck, tmp_path):
    class OnceItRuns(threading.Event):
        def is_set(self):
            return (tmp_path / "pid").exists()

    with pytest.raises(Cancelled):
        run_cancellable(stuck, OnceItRuns())
