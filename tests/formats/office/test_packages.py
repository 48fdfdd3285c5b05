"""The zip file, and what it asks of an editor."""

import io
import random
import struct
import zipfile
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from emphasize import EmphasizeError, Style
from tests.formats.office.files import (
    BODY,
    CONTENT,
    DOCX,
    PPTX,
    RELATIONSHIPS,
    SLIDE,
    a_run,
    changed,
    docx_file,
    linked,
    odp_file,
    pptx_file,
    w_paragraph,
    w_run,
)
from tests.formats.office.test_colors import ON_DARK
from tests.formats.support import cleared, edit, matching, opened
from tests.samples import parts_of, zipped

WORDS = w_paragraph(w_run("a word"))


def marked_file(suffix, content):
    output, document, phrases = edit(suffix, content, matching("word|BODY"))
    assert phrases
    return output, document


def names(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        assert archive.testzip() is None
        return [(each.filename, each.flag_bits & 0x800, each.extra) for each in archive.infolist()]


@pytest.mark.parametrize("name", ["é".encode(), b"\x82\xa0"], ids=["utf-8", "shift-jis"])
def test_a_name_keeps_its_bytes_though_no_flag_tells_their_encoding(name):
    content = docx_file(WORDS, parts={"word/media/@@@.png": "x", "word/media/ü.png": "y"})
    content = content.replace(b"/@@@.", b"/a" + name + b".")
    assert names(marked_file(".docx", content)[0]) == names(content)


def test_a_names_spelling_in_an_extra_field_is_kept():
    entry = zipfile.ZipInfo("word/media/_.png")
    field = struct.pack("<BI", 1, zlib.crc32(entry.filename.encode())) + "word/media/й.png".encode()
    entry.extra = struct.pack("<HH", 0x7075, len(field)) + field
    content = docx_file(WORDS, parts={entry: "x"})
    assert names(marked_file(".docx", content)[0]) == names(content)


@pytest.mark.parametrize("stored", ["ppt/slides/slidé.xml".encode(), b"ppt\\slides\\slide1.xml"])
def test_a_slide_is_found_and_rewritten_under_the_name_that_it_has(stored):
    target = stored.decode().replace("\\", "/").removeprefix("ppt/")
    parts = PPTX | changed(PPTX, "ppt/_rels/presentation.xml.rels", "slides/slide1.xml", target)
    content = zipped(parts).replace(SLIDE.encode(), stored)
    assert marked_file(".pptx", content)[0].count(stored) == 2


def with_zip64_end(content, claimed_count=None):
    body, _, end = content.rpartition(b"PK\5\6")
    count, size, offset = struct.unpack("<HII", end[6:16])
    count = claimed_count or count
    record = struct.pack("<4sQHHIIQQQQ", b"PK\6\6", 44, 45, 45, 0, 0, count, count, size, offset)
    locator = struct.pack("<4sIQI", b"PK\6\7", 0, len(body), 1)
    return body + record + locator + b"PK\5\6" + bytes(4) + b"\xff" * 12 + bytes(2)


def test_zip64_is_read_and_its_own_count_meets_the_limit():
    content = docx_file(WORDS)
    assert names(marked_file(".docx", with_zip64_end(content))[0]) == names(content)
    with pytest.raises(EmphasizeError, match="50,000 parts"):
        opened(".docx", with_zip64_end(content, claimed_count=70_000))


def test_a_signature_is_found_by_its_relationship():
    kind = "http://schemas.openxmlformats.org/package/2006/relationships/digital-signature/origin"
    parts = linked(DOCX, "_rels/.rels", kind, "/anywhere/origin.psdsor")
    with pytest.raises(EmphasizeError, match="--allow-signed"):
        opened(".docx", docx_file(WORDS, parts=parts))


def protected(attributes):
    return ".docx", docx_file(WORDS, settings=f"<w:documentProtection {attributes}/>")


def deck_with(parts):
    return ".pptx", pptx_file(a_run("word"), parts=parts)


FINAL = linked(PPTX, "_rels/.rels", f"{RELATIONSHIPS}/custom-properties", "custom.xml")
FINAL["custom.xml"] = '<a><property name="_MarkAsFinal"><bool>true</bool></property></a>'
END = "</p:presentation>"
READ_ONLY = {"settings.xml": '<a><config-item name="LoadReadonly">true</config-item></a>'}
RESTRICTED = {
    "read-only": protected('w:edit="readOnly" w:enforcement="1"'),
    "forms": protected('w:edit="forms" w:enforcement="true"'),
    "styles": protected('w:formatting="1" w:enforcement="1"'),
    "password to modify": (".docx", docx_file(WORDS, settings="<w:writeProtection/>")),
    "password": deck_with(changed(PPTX, "ppt/presentation.xml", END, f"<p:modifyVerifier/>{END}")),
    "final": deck_with(FINAL),
    "opens read-only": (".odp", odp_file("word", parts=READ_ONLY)),
}


@pytest.mark.parametrize("cause", RESTRICTED)
def test_restricted_editing_gets_a_note(cause):
    (notice,) = marked_file(*RESTRICTED[cause])[1].notices
    assert notice.code == "editing_restricted"
    assert cause in notice.reason


def test_protection_that_is_not_enforced_and_damaged_settings_get_none():
    assert not marked_file(*protected('w:edit="readOnly" w:enforcement="0"'))[1].notices
    assert not marked_file(".docx", docx_file(WORDS, settings="<"))[1].notices


ODD_VALUES = ["", "-1", "0", "1e9", "9" * 40, "0.0pt", "-5%", "auto", "#12", "accent9", "é"]
RICH = {
    ".pptx": (SLIDE, ON_DARK["shape behind.pptx"]),
    ".docx": (BODY, ON_DARK["paragraph.docx"]),
    ".odp": (CONTENT, ON_DARK["fill.odp"]),
}


@pytest.mark.parametrize("suffix", RICH)
@settings(max_examples=15)
@given(seed=st.integers(), style=st.sampled_from(Style))
def test_odd_values_of_attributes_never_stop_marking_or_clearing(suffix, seed, style):
    generator, (name, content) = random.Random(seed), RICH[suffix]
    parts = parts_of(content)
    root = etree.fromstring(parts[name])
    for element in root.iter():
        for key in element.attrib:
            if generator.random() < 0.3:
                element.set(key, generator.choice(ODD_VALUES))
    content = zipped(parts | {name: etree.tostring(root)})
    output, _, placed = edit(suffix, content, matching("word"), style)
    assert (output != content) == bool(placed)
    assert not any(each.emphasis for each in opened(suffix, cleared(suffix, output)).passages)
