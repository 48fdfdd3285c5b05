"""Bytes to text, and back with every original byte kept.

The encoding is the one that the user names, else the byte order mark's, else the one that the file
declares, else the one that charset-normalizer finds among those that docs/formats.md lists.
"""

import codecs
import math
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from typing import Any, NamedTuple

from emphasize.base.errors import InputError, UsageError, first_line, reading_file

# UTF-32 comes first, since its little-endian mark begins like UTF-16's.
_MARKED = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
_UTF_16 = ["utf-16-le", "utf-16-be"]
_LEGACY = "cp1252"
_HEAD_BYTES = 256

Insertion = tuple[int, str]


class Edit(NamedTuple):
    """`text` takes the place of `start:end`: an insertion if they are equal, a deletion if ""."""

    start: int
    end: int
    text: str = ""


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    mark: bytes
    body: bytes

    def edited(self, edits: Sequence[Edit]) -> bytes:
        """The original bytes, but for these disjoint edits. Ties keep their order."""
        edits = sorted(edits, key=lambda edit: (edit.start, edit.end))
        offsets = self._byte_offsets([index for edit in edits for index in edit[:2]])
        output, position = [self.mark], 0
        for edit in edits:
            output += [self.body[position : next(offsets)], self._encode(edit.text)]
            position = next(offsets)
        return b"".join([*output, self.body[position:]])

    def _byte_offsets(self, indexes: Sequence[int]) -> Iterator[int]:
        """Where the characters at these rising indexes begin in the body."""
        # Some encodings have shift states, or two spellings of a character: only decoding tells.
        is_unicode = self.encoding.startswith("utf-")
        decoder = codecs.getincrementaldecoder(self.encoding)("surrogateescape")
        offset = reached = 0
        for index in indexes:
            if is_unicode:
                offset, reached = offset + len(self._encode(self.text[reached:index])), index
            while reached < index and offset < len(self.body):
                chunk = self.body[offset : offset + max(1, (index - reached) // 2)]
                offset, reached = offset + len(chunk), reached + len(decoder.decode(chunk))
            yield offset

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
    """`declared` is the label that a web page gives itself."""
    name, mark = _encoding_of(content, encoding, declared)
    body = content[len(mark) :]
    text = _text(body, name, source)
    if "\0" in text.rstrip("\0"):
        raise InputError(f"{source} is not a text file; check that its extension is right.")
    return Decoded(text, name, mark, body)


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
    """As `decode` would read them, but in constant memory."""
    name, mark = _encoding_of(stream.peek(_HEAD_BYTES)[:_HEAD_BYTES], encoding)
    stream.read(len(mark))
    is_settled = bool(encoding or mark) or name in _UTF_16
    lines = _lines(stream, name, source) if is_settled else _unlabelled_lines(stream, source)
    for line in lines:
        # Joined files keep their marks, and DOS tools end a file with Ctrl-Z.
        yield line.removeprefix("\ufeff").rstrip("\n\x1a")


def _lines(stream: "BufferedReader[Any]", encoding: str, source: Path | str) -> Iterator[str]:
    try:
        with TextIOWrapper(stream, encoding, _error_handler(encoding)) as lines:
            yield from lines
    except UnicodeError as error:
        raise _undecodable(source, encoding) from error


def _unlabelled_lines(stream: "BufferedReader[Any]", source: Path | str) -> Iterator[str]:
    """ASCII reads the same in UTF-8 and cp1252, so the first line with more decides."""
    encoding = None
    for number, line in enumerate(_lines(stream, "latin-1", source), 1):
        if line.isascii():
            yield line
        else:
            content = line.encode("latin-1")
            encoding = encoding or _encoding_of(content)[0]
            yield _text(content, encoding, f"{source}, line {number},")


def _encoding_of(
    content: bytes, asked: str | None = None, declared: str | None = None
) -> tuple[str, bytes]:
    """The encoding, and the byte order mark if there is one."""
    asked = asked and check_encoding(asked).removesuffix("-sig")
    for name in _MARKED:
        if content.startswith(mark := "\ufeff".encode(name)) and name.startswith(asked or ""):
            return name, mark
    if asked in ("utf-16", "utf-32"):
        return _detect(content, [f"{asked}-le", f"{asked}-be"]) or f"{asked}-le", b""
    if known := asked or _browser_encoding(content, declared):
        return known, b""
    # Offered every candidate, the detector takes short UTF-8 and cp1252 texts for UTF-16.
    head = content[:_HEAD_BYTES].rstrip(b"\0")
    candidates = _UTF_16 if head.count(0) > len(head) / 4 else ["utf-8"]
    return _detect(content, candidates) or _LEGACY, b""


def _detect(content: bytes, candidates: list[str]) -> str | None:
    if content.isascii() and candidates == ["utf-8"]:
        return "utf-8"  # the usual case, without the import
    from charset_normalizer import from_bytes

    # No threshold: markup and symbols look like noise to the detector.
    best = from_bytes(content, cp_isolation=candidates, threshold=math.inf).best()
    return None if best is None else codecs.lookup(best.encoding).name


def _browser_encoding(content: bytes, label: str | None) -> str | None:
    """What browsers mean by the label, unless the page was since saved in something else."""
    if label:
        import webencodings

        found = webencodings.lookup(label)
        # A label that could be read as ASCII can't be right in naming UTF-16.
        with suppress(UnicodeError, LookupError):
            if found and "<a>".encode(name := found.codec_info.name) == b"<a>":
                name = "gb18030" if name == "gbk" else name
                content.decode(name, _error_handler(name))
                return name
    return None


def _text(content: bytes, encoding: str, source: Path | str) -> str:
    try:
        return content.decode(encoding, _error_handler(encoding))
    except UnicodeError as error:
        raise _undecodable(source, encoding) from error


def _error_handler(encoding: str) -> str:
    # cp1252 leaves five bytes undefined; they pass through as they are.
    return "surrogateescape" if encoding == _LEGACY else "strict"


def _undecodable(source: Path | str, encoding: str) -> InputError:
    return InputError(
        f"{source} is cut off or not valid {encoding}; name its encoding with --encoding."
    )
