import pytest

from emphasize.base import limits
from tests.command_line import run
from tests.samples import SLIDES, as_docx, as_odp, as_pptx, parts_of, zipped

DECK = as_pptx(SLIDES)
SLIDE = "ppt/slides/slide1.xml"
ENCRYPTED = "<manifest><file-entry><encryption-data/></file-entry></manifest>"


def deck_with(parts):
    return zipped(parts_of(DECK) | parts)


BAD_FILES = {
    "empty.pptx": (lambda: b"", "is empty"),
    "cut.pptx": (lambda: DECK[:9000], "cut off"),
    "text.pptx": (lambda: b"Just text", "kind of file"),
    "word.pptx": (lambda: as_docx(SLIDES), "no PowerPoint"),
    "deck.docx": (lambda: DECK, "no Word"),
    "deck.odp": (lambda: DECK, "no OpenDocument"),
    "deck.md": (lambda: DECK, "not a text file"),
    "locked.pptx": (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
    "locked.odp": (
        lambda: zipped(parts_of(as_odp(SLIDES)) | {"META-INF/manifest.xml": ENCRYPTED}),
        "password",
    ),
    "signed.pptx": (lambda: deck_with({"_xmlsignatures/sig1.xml": "<a/>"}), "--allow-signed"),
    "broken.pptx": (lambda: deck_with({SLIDE: "<a>"}), "not valid XML"),
    "entity.pptx": (
        lambda: deck_with({SLIDE: '<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>'}),
        "DOCTYPE",
    ),
    "space.pptx": (lambda: deck_with({SLIDE: '<a xmlns:b="c d"><e xmlns="f"/></a>'}), "valid XML"),
    "prose.srt": (lambda: b"No cues here", "no subtitle cues"),
    "odd.srt": (lambda: "\ufeff1".encode("utf-16-le") + b"x", "--encoding"),
    "paper.tex": (lambda: rb"\documentclass{article}\frame{A box}", "no Beamer frames"),
    "deep.tex": (lambda: rb"\frame" + b"{" * 999, "nested"),
    "lists.tex": (lambda: rb"\begin{frame}" + rb"\begin{itemize}" * 999, "nested"),
    "cut.ipynb": (lambda: b'{"cells": [{"outputs": ["a', "cut off"),
    "data.ipynb": (lambda: b"[1]", "no notebook cells"),
    "old.ipynb": (lambda: b'{"nbformat": 3, "worksheets": []}', "save it again in Jupyter"),
    "old.ppt": (lambda: b"x", "save it as .pptx"),
    "talk.key": (lambda: b"x", "Export To"),
    "talk.pdf": (lambda: b"x", "convert it"),
    "photo.png": (lambda: b"x", "no supported kind"),
    "bomb.pptx": (lambda: deck_with({SLIDE: bytes(limits.XML_BYTES + 1)}), "unpacked XML"),
    "tags.pptx": (lambda: deck_with({SLIDE: b"<a/>" * limits.XML_NODES}), "XML tags"),
    "deep.pptx": (lambda: deck_with({SLIDE: "<a>" * 999 + "</a>" * 999}), "nested"),
    "deep.html": (lambda: b"<div>" * 999, "nested"),
    "deep.md": (lambda: b"> " * 999 + b"a", "nested"),
    "huge.md": (lambda: b"a" * (limits.TEXT_FILE_BYTES + 1), "bytes"),
    "stars.md": (lambda: b"*a" * (limits.MARKUP_CHARACTERS + 1), "markup"),
    "long.md": (lambda: b"a " * limits.PASSAGE_CHARACTERS, "characters a passage"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_gets_one_sentence_and_no_output(name, here):
    make, cause = BAD_FILES[name]
    (here / name).write_bytes(make())
    run("apply", name).fails(1, name, cause)
    assert [path.name for path in here.iterdir()] == [name]


def test_a_signed_file_is_edited_on_request(here):
    (here / "a.pptx").write_bytes(BAD_FILES["signed.pptx"][0]())
    assert run("apply", "a.pptx", "--allow-signed", "--json").json()["files"][0]["phrases"]


def test_a_missing_file_is_named(here):
    run("apply", "absent.pptx").fails(1, "absent.pptx", "no such file")
