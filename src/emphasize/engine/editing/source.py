"""The file to be read."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import IO

from emphasize.formats.document import Document, Look
from emphasize.formats.registry import open_document


@dataclass(frozen=True)
class Source:
    path: Path
    name: str  # what messages and reports call it
    encoding: str | None = None
    allow_signed: bool = False

    def open(self, look: Look) -> Document:
        return open_document(
            self.path, look, encoding=self.encoding, allow_signed=self.allow_signed, name=self.name
        )


@contextmanager
def stream_source(
    stream: IO[bytes], name: str, *, encoding: str | None = None, allow_signed: bool = False
) -> Iterator[Source]:
    """A stream, in the format that `name` ends with. Its private copy ends with the block."""
    suffix = re.sub(r"[^.a-zA-Z]", "_", PurePath(name).suffix[:12])
    with TemporaryDirectory(prefix="emphasize-") as folder:
        path = Path(folder, f"input{suffix}")
        with path.open("wb") as copy:
            shutil.copyfileobj(stream, copy)
        yield Source(path, name, encoding, allow_signed)
