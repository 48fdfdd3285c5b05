"""The files that a call names, which may be stdin."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from emphasize.base.decoding import check_encoding
from emphasize.base.errors import UsageError
from emphasize.cli.output import warn
from emphasize.engine.editing.source import Source, format_suffix, stream_source
from emphasize.engine.pipelines.folders import Listing
from emphasize.engine.pipelines.jobs import Failure

STREAM = "-"


@dataclass(frozen=True)
class Inputs:
    paths: Sequence[Path]
    format: str | None
    encoding: str | None
    allow_signed: bool = False

    def __post_init__(self) -> None:
        if self.encoding:
            check_encoding(self.encoding)
        if self.is_stdin and len(self.paths) > 1:
            raise UsageError("- stands for stdin, which can't go with other files; give it alone.")
        if self.is_stdin and not self.format:
            raise UsageError("Stdin has no name to tell its format; give one, as in --format md.")
        suffix = self.format and format_suffix(self.format)
        if suffix and not self.is_stdin and any(p.suffix.lower() != suffix for p in self.paths):
            raise UsageError("--format is for stdin; give - in place of the file, or rename it.")

    @property
    def is_stdin(self) -> bool:
        return Path(STREAM) in self.paths

    @contextmanager
    def source(self, path: Path) -> Iterator[Source]:
        if not self.is_stdin:
            yield Source(path, str(path), self.encoding, self.allow_signed)
            return
        if sys.stdin.isatty():
            raise UsageError("Stdin is a terminal; pipe a file in, or name one.")
        name = f"stdin{format_suffix(self.format or '')}"
        with stream_source(
            sys.stdin.buffer, name, encoding=self.encoding, allow_signed=self.allow_signed
        ) as source:
            yield source


def announce(listing: Listing) -> list[Failure]:
    """Say what was passed over, and return what failed already."""
    for advice in listing.unsupported:
        warn(f"Skipped: {advice}")
    for contents in listing.empty_folders:
        warn(contents)
    return [Failure(source, message) for source, message in listing.faults.items()]
