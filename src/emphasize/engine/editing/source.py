"""The file to be read."""

import hashlib
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from io import BufferedIOBase
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import IO, cast

from emphasize.base.errors import UsageError, reading_file
from emphasize.formats.document import Document, Look
from emphasize.formats.registry import SUFFIXES, open_document


@dataclass(frozen=True)
class Source:
    path: Path
    name: str  # what messages and reports call it
    encoding: str | None = None
    allow_signed: bool = False

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    def open(self, look: Look) -> Document:
        return open_document(
            self.path, look, encoding=self.encoding, allow_signed=self.allow_signed, name=self.name
        )

    def digest(self) -> str:
        return file_digest(self.path, self.name)

    @contextmanager
    def edited_as(self, document: Document) -> Iterator["Source"]:
        """A private copy that has the edits of `document`, for a second round of them."""
        with _private_path(self.path.name) as path:
            with path.open("w+b") as copy:
                document.write(copy)
            yield replace(self, path=path)


@contextmanager
def stream_source(
    stream: IO[bytes], name: str, *, encoding: str | None = None, allow_signed: bool = False
) -> Iterator[Source]:
    """A stream, in the format that `name` ends with. Its private copy ends with the block."""
    with _private_path(name) as path:
        with path.open("wb") as copy:
            shutil.copyfileobj(stream, copy)
        yield Source(path, name, encoding, allow_signed)


def format_suffix(format: str) -> str:
    """The extension for a format that a user names, with or without its dot."""
    if (suffix := "." + format.lower().removeprefix(".")) not in SUFFIXES:
        known = " ".join(each[1:] for each in SUFFIXES)
        raise UsageError(f"{format!r} is not a format; choose one of {known}.")
    return suffix


def file_digest(path: Path, name: str | None = None) -> str:
    with reading_file(name or path), path.open("rb") as file:
        return stream_digest(file)


def stream_digest(file: IO[bytes]) -> str:
    file.seek(0)
    return hashlib.file_digest(cast(BufferedIOBase, file), "sha256").hexdigest()


@contextmanager
def _private_path(name: str) -> Iterator[Path]:
    suffix = re.sub(r"[^.a-zA-Z]", "_", PurePath(name).suffix[:12])
    with TemporaryDirectory(prefix="emphasize-") as folder:
        yield Path(folder, f"input{suffix}")
