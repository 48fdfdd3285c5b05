"""Bytes to text, and back with every original byte kept.

The encoding is the one that the user names, else the byte order mark's, else the one that the file
declares, else UTF-8 if that is valid, else cp1252. Detectors guess wrong on short files.
"""

import codecs
import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from typing import Any

from emphasize.base.errors import InputError, UsageError, first_line, reading_file

FALLBACK = "cp1252"
# UTF-32 comes first, since its little-endian mark begins like UTF-16's.
_MARKED = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")

Insertion = tuple[int, str]


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    mark: bytes
    body: bytes

    def with_insertions(self, insertions: Sequence[Insertion]) -> bytes:
        """The original bytes, with each string put before the character at its index."""
        if not insertions:
            return self.mark + self.body
        if self._encode(self.text) == self.body:
            return self.mark + self._encode(insert(self.text, insertions))
        # Some encodings have two spellings of one character, so copy rather than encode again.
        decoder = codecs.getincrementaldecoder(self.encoding)("surrogateescape")
        output, position, characters = bytearray(self.mark), 0, 0
        for index, markup in insertions:
            while characters < index and position < len(self.body):
                byte = self.body[position : position + 1]
                characters += len(decoder.decode(byte))
                output += byte
                position += 1
            output += self._encode(markup)
        return bytes(output) + self.body[position:]

    def _encode(self, text: str) -> bytes:
        return text.encode(self.encoding, "surrogateescape")


def insert(text: str, insertions: Sequence[Insertion]) -> str:
    """`insertions` are in the order of their indexes."""
    parts, position = [], 0
    for index, markup in insertions:
        parts += [text[position:index], markup]
        position = index
    return "".join(parts) + text[position:]


def check_encoding(name: str) -> str:
    try:
        # Not every codec encodes text files: hex, punycode and unicode_escape don't.
        if not "+<\n".encode(name, "surrogateescape").replace(b"\0", b"").endswith(b"+<\n"):
            raise ValueError(name)
    except (LookupError, ValueError) as error:
        raise UsageError(f"{name!r} is not an encoding; give a name like cp1251.") from error
    return codecs.lookup(name).name


def decode(
    content: bytes, source: Path | str, encoding: str | None = None, declared: str | None = None
) -> Decoded:
    known, mark = _sniff(content, encoding)
    body = content[len(mark) :]
    for name in [known] if known else [*_plausible(declared), "utf-8", FALLBACK]:
        with suppress(UnicodeError):
            # cp1252 leaves five bytes undefined; they pass through as they are.
            text = body.decode(name, "surrogateescape" if name == FALLBACK else "strict")
            if "\0" in text.rstrip("\0"):
                raise InputError(f"{source} is not a text file; check that its extension is right.")
            return Decoded(text, name, mark, body)
    raise _undecodable(source, known)


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """Stream a file's lines without their line ends."""
    with reading_file(path), path.open("rb") as stream:
        yield from stream_lines(stream, path, encoding)


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads("\n".join(read_lines(path)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML ({first_line(error)}); correct it.") from error


def stream_lines(
    stream: "BufferedReader[Any]", source: Path | str, encoding: str | None = None
) -> Iterator[str]:
    known, mark = _sniff(stream.peek(64)[:64], encoding)
    stream.read(len(mark))
    try:
        with TextIOWrapper(
            stream, known or "utf-8", "strict" if known else "surrogateescape"
        ) as lines:
            for line in lines:
                if _ESCAPED_BYTE.search(line):
                    line = line.encode("utf-8", "surrogateescape").decode(FALLBACK, "replace")
                # Joined files keep their marks, and DOS tools end a file with Ctrl-Z.
                yield line.removeprefix("\ufeff").rstrip("\n\x1a")
    except UnicodeError as error:
        raise _undecodable(source, known) from error


def _sniff(head: bytes, asked: str | None) -> tuple[str | None, bytes]:
    """The encoding, if the user or the first bytes settle it, and the byte order mark."""
    asked = asked and check_encoding(asked).removesuffix("-sig")
    for name in _MARKED:
        if head.startswith(mark := "\ufeff".encode(name)) and name.startswith(asked or ""):
            return name, mark
    if asked not in (None, "utf-16", "utf-32"):
        return asked, b""
    # Without a mark, English in UTF-16 shows by its zero bytes.
    even, odd = head[0:64:2], head[1:64:2]
    for name, high, low in (("utf-16-le", odd, even), ("utf-16-be", even, odd)):
        if high.count(0) > len(high) / 2 and not low.count(0):
            return name, b""
    return asked and f"{asked}-le", b""


def _plausible(declared: str | None) -> list[str]:
    """A declaration that could be read as ASCII can't be right in naming UTF-16."""
    with suppress(UsageError):
        if declared and "<a>".encode(name := check_encoding(declared)) == b"<a>":
            return [FALLBACK if name in ("ascii", "iso8859-1") else name]  # as browsers do
    return []


def _undecodable(source: Path | str, encoding: str | None) -> InputError:
    return InputError(
        f"{source} is cut off or not valid {encoding}; name its encoding with --encoding."
    )
