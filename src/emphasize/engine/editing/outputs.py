"""Where a result goes."""

import re
from itertools import count
from pathlib import Path
from typing import BinaryIO

from emphasize.base.atomic import is_same_file
from emphasize.base.errors import UsageError
from emphasize.formats.registry import output_suffix

_INFIX = ".emphasized"
_OUTPUT_STEM = re.compile(rf"{re.escape(_INFIX)}(?:\.edited-\d+)?$")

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
    return source.parent / (source.stem + _INFIX + output_suffix(source))


def is_output_name(name: str) -> bool:
    return _OUTPUT_STEM.search(Path(name).stem) is not None


def path_for_keeping(output: Path) -> Path:
    """A free name for an earlier output that its user has edited."""
    paths = (output.with_stem(f"{output.stem}.edited-{number}") for number in count(1))
    return next(path for path in paths if not path.exists())
