"""Writing files so that a reader sees the old content or the new, never half of it."""

import os
import secrets
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from emphasize.base.errors import InputError, first_line
from emphasize.base.permissions import copy_attributes, restrict_to_readers


@contextmanager
def atomic_path(
    target: Path, sources: Sequence[Path] = (), before_replacing: Callable[[], None] | None = None
) -> Iterator[Path]:
    """Yield a hidden path beside `target` that replaces it if the block ends well.

    The result keeps the attributes of what it replaces, and is no more readable than `sources`.
    """
    destination = Path(os.path.realpath(target))
    partial = destination.with_name(f".emphasize-{secrets.token_hex(6)}.part")
    try:
        if destination.exists() and not destination.is_file():
            raise OSError("it is a folder or a device")
        destination.parent.mkdir(parents=True, exist_ok=True)
        yield partial
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        if destination.exists():
            copy_attributes(destination, partial)
        for source in sources:
            if not is_same_file(source, destination):
                restrict_to_readers(partial, source)
        if before_replacing:
            before_replacing()
        partial.replace(destination)
    except OSError as error:
        raise InputError(
            f"{target} can't be written ({first_line(error)}); "
            "check its name, its folder's permissions and free space."
        ) from error
    finally:
        with suppress(OSError):
            partial.unlink()


@contextmanager
def atomic_file(
    target: Path, sources: Sequence[Path] = (), before_replacing: Callable[[], None] | None = None
) -> Iterator[BinaryIO]:
    """As `atomic_path`. On Linux the file is unnamed until whole, so a kill leaves nothing."""
    with atomic_path(target, sources, before_replacing) as partial:
        descriptor = _open_unnamed(partial.parent)
        with open(partial if descriptor is None else descriptor, "w+b") as output:
            if descriptor is None:  # others could open it while it is being written
                for source in (*sources, target):
                    restrict_to_readers(partial, source)
            yield output
            if descriptor is not None:
                output.flush()
                os.fsync(descriptor)
                _name(output, partial)


def write_text(target: Path, text: str, sources: Sequence[Path] = ()) -> None:
    with atomic_file(target, sources) as output:
        output.write(text.encode(errors="backslashreplace"))


def is_same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except OSError:
        return False


def _open_unnamed(folder: Path) -> int | None:
    with suppress(AttributeError, OSError):
        return os.open(folder, os.O_TMPFILE | os.O_RDWR, 0o666)
    return None


def _name(unnamed: BinaryIO, path: Path) -> None:
    try:
        # Giving any descriptor makes Python call linkat, which can follow /proc's link.
        os.link(f"/proc/self/fd/{unnamed.fileno()}", path, src_dir_fd=unnamed.fileno())
    except OSError:
        unnamed.seek(0)
        with path.open("wb") as copy:
            shutil.copyfileobj(unnamed, copy)
