import io

import pytest

from emphasize.base.decoding import Edit, decode, stream_lines
from emphasize.base.errors import InputError


def test_undefined_cp1252_bytes_pass_through():
    assert decode(b"caf\xe9 \x81 x", "a").edited([Edit(7, 7, "*")]) == b"caf\xe9 \x81 *x"


def test_bytes_that_dont_round_trip_are_copied():
    content = b"\x87\x90 word"
    assert content.decode("cp932").encode("cp932") != content
    assert decode(content, "a", "cp932").edited([Edit(2, 3), Edit(6, 6, ">")]) == b"\x87\x90 ord>"


@pytest.mark.parametrize(
    ("content", "asked", "declared", "expected"),
    [
        ("\ufeffé".encode(), None, "cp1251", "é"),
        ("é".encode(), None, "cp1251", "Г©"),
        ("é".encode(), None, "utf-16", "é"),
        ("é".encode(), "cp1252", "cp1251", "Ã©"),
        ("é".encode("utf-16"), "utf-16", None, "é"),
        ("①表".encode("cp932"), None, "Shift_JIS", "①表"),
        ("“é”".encode("cp1252"), None, "latin1", "“é”"),
        ("café au lait".encode("cp1252"), None, "utf-8", "café au lait"),
        ("é".encode(), None, "iso-2022-kr", "é"),
    ],
)
def test_the_user_wins_then_the_mark_then_the_declaration(content, asked, declared, expected):
    assert decode(content, "a", asked, declared).text == expected


def streamed(content):
    return list(stream_lines(io.BufferedReader(io.BytesIO(content)), "a"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "text",
    ["café", "¿Qué? ¡Sí!", "½ ¾ ± °", "éééé", "It’s “fine”…", "plain\n" * 9999 + "é"],
    ids=len,
)
def test_files_and_streams_are_read_alike(text, encoding):
    content = text.encode(encoding)
    assert decode(content, "a").text.splitlines() == streamed(content) == text.splitlines()


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_no_mark(encoding):
    content = "Take the risk\nat the café".encode(encoding)
    assert decode(content, "a").text.splitlines() == streamed(content)
    assert streamed(content) == ["Take the risk", "at the café"]


def test_a_stream_that_changes_its_encoding_is_refused_with_the_line():
    with pytest.raises(InputError, match=r"line 2.*--encoding"):
        streamed("é\n".encode() + "é\n".encode("cp1252"))
