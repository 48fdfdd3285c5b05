"""Bytes to text."""

from collections.abc import Iterator
from pathlib import Path


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """The file's lines without their line ends."""
    with path.open(encoding=encoding or "utf-8-sig") as lines:
        yield from (line.rstrip("\n") for line in lines)
