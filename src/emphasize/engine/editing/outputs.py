"""Where a result goes, and writing it there."""

import os
from pathlib import Path
from typing import BinaryIO

from emphasize.base.atomic import atomic_file, is_same_file
from emphasize.base.errors import InputError, UsageError
from emphasize.engine.editing.source import Source
from emphasize.formats.document import Document
from emphasize.formats.registry import output_suffix

OUTPUT_INFIX = ".emphasized"

Output = Path | BinaryIO


def output_path(source: Path, output: Path | None = None, in_place: bool = False) -> Path:
    """Where a file's result goes: over the file itself only if `in_place`."""
    if output is not None:
        if not in_place and is_same_file(source, output):
            raise UsageError(f"{output} is the input itself; give --in-place to overwrite it.")
        return output
    # Plain text comes out as Markdown, which doesn't belong in a .txt file.
    if in_place and output_suffix(source) == source.suffix:
        return source
    return source.parent / (source.stem + OUTPUT_INFIX + output_suffix(source))


def write(document: Document, source: Source, output: Output, is_changed: bool) -> None:
    if not isinstance(output, Path):
        document.write(output)
    elif is_changed or not is_same_file(source.path, output):
        if os.path.exists(output) and not os.access(output, os.W_OK):
            raise InputError(f"{output} is read-only; make it writable, or choose another output.")
        with atomic_file(output) as stream:
            document.write(stream)
