import pytest

from emphasize.base.decoding import decode


def test_undefined_cp1252_bytes_pass_through():
    assert decode(b"caf\xe9 \x81 x", "a").with_insertions([(7, "*")]) == b"caf\xe9 \x81 *x"


def test_bytes_that_dont_round_trip_are_copied():
    content = b"\x87\x90 word"
    assert content.decode("cp932").encode("cp932") != content
    assert decode(content, "a", "cp932").with_insertions([(2, "<"), (6, ">")]) == b"\x87\x90 <word>"


@pytest.mark.parametrize(
    ("content", "asked", "declared", "expected"),
    [
        ("\ufeffé".encode(), None, "cp1251", "é"),
        ("é".encode(), None, "cp1251", "Г©"),
        ("é".encode(), None, "utf-16", "é"),
        ("é".encode(), "cp1252", "cp1251", "Ã©"),
        ("é".encode("utf-16"), "utf-16", None, "é"),
    ],
)
def test_the_user_wins_then_the_mark_then_the_declaration(content, asked, declared, expected):
    assert decode(content, "a", asked, declared).text == expected
