"""Writing files so that a reader sees the old content or the new, never half of it."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from emphasize.errors import InputError, first_line


@contextmanager
def atomic_path(target: Path) -> Iterator[Path]:
    """Yield a hidden path beside `target` that replaces it if the block ends well."""
    destination = Path(os.path.realpath(target))
    partial = destination.with_name(f".emphasize-{secrets.token_hex(6)}.part")
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        yield partial
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        if destination.exists():
            shutil.copymode(destination, partial)
        partial.replace(destination)
    except OSError as error:
        raise InputError(
            f"{target} can't be written ({first_line(error)}); "
            "check its folder's permissions and free space."
        ) from error
    finally:
        with suppress(OSError):
            partial.unlink()


def write_text(target: Path, text: str) -> None:
    with atomic_path(target) as partial:
        partial.write_bytes(text.encode())
