"""From the paths or file objects that a library call names to a Source and an Output."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOBase
from pathlib import Path, PurePath
from typing import BinaryIO

from emphasize.base.errors import UsageError
from emphasize.engine.editing.outputs import Output, output_path
from emphasize.engine.editing.source import Source, format_suffix, stream_source
from emphasize.engine.settings import AnyPath
from emphasize.formats.registry import SUFFIXES

File = AnyPath | BinaryIO


@contextmanager
def opened_source(
    source: File, format: str | None, encoding: str | None, allow_signed: bool = False
) -> Iterator[Source]:
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        if format and format_suffix(format) != path.suffix.lower():
            raise UsageError(f"{path} has its format in its name; open it to give it another.")
        yield Source(path, str(path), encoding, allow_signed)
        return
    _check_binary(source, "read")
    name = _own_name(source) or "input"
    if format:
        name = str(PurePath(name).with_suffix(format_suffix(format)))
    elif PurePath(name).suffix.lower() not in SUFFIXES:
        raise UsageError('The file object has no name that tells its format; give format="pptx".')
    if hasattr(source, "seekable") and source.seekable():
        source.seek(0)  # a buffer that was just saved into stands at its end
    with stream_source(source, name, encoding=encoding, allow_signed=allow_signed) as file:
        yield file


def resolve_output(
    source: File, output: File | None, in_place: bool, dry_run: bool
) -> Output | None:
    target: Output | None
    if output is not None and not isinstance(output, str | os.PathLike):
        _check_binary(output, "write")
        if output is source:
            raise UsageError("The output is the source's own file object; give it another.")
        target = output
    elif isinstance(source, str | os.PathLike):
        target = output_path(Path(source), None if output is None else Path(output), in_place)
    elif output is not None:
        target = output_path(Path(_own_name(source)), Path(output), in_place)
    elif dry_run:
        target = None
    else:
        raise UsageError("A file object has no place for its result; give an output.")
    return None if dry_run else target


def _own_name(stream: BinaryIO) -> str:
    name = getattr(stream, "name", None)
    return os.fspath(name) if isinstance(name, str | Path) else ""


def _check_binary(stream: object, method: str) -> None:
    if isinstance(stream, TextIOBase) or not hasattr(stream, method):
        kind = type(stream).__name__
        raise UsageError(f"A {kind} is no binary file; give a path, or an object like io.BytesIO.")
