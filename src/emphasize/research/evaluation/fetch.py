"""Downloading the published corpora. The only code in the core that uses the network."""

import hashlib
import re
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlopen

from emphasize.base.atomic import atomic_file
from emphasize.base.errors import InputError, first_line, reading_file
from emphasize.research.evaluation.published import REPOSITORIES

GITHUB = "https://raw.githubusercontent.com"
_MOST_BYTES = 50_000_000
_TIMEOUT_SECONDS = 60


def fetch(data: Path, base_url: str = GITHUB, replace: bool = False) -> Iterator[tuple[Path, bool]]:
    """Yield each file once it is in place and checked, and whether it had to be downloaded."""
    for folder, repository in REPOSITORIES.items():
        for path, checksum in repository.files.items():
            target = data / folder / re.sub(r".*_data/", "", path)
            with reading_file(target):
                is_right = target.exists() and _sha256(target.read_bytes()) == checksum
            if target.exists() and not is_right and not replace:
                raise InputError(
                    f"{target} differs from the published file; move it, or give --force."
                )
            if not is_right:
                url = f"{base_url.rstrip('/')}/{repository.name}/{repository.commit}/{quote(path)}"
                content = _download(url, checksum)
                with atomic_file(target) as output:
                    output.write(content)
            yield target, not is_right


def _download(url: str, checksum: str) -> bytes:
    try:
        with urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            content: bytes = response.read(_MOST_BYTES)
    except (HTTPException, OSError, ValueError) as error:
        raise InputError(
            f"{url} can't be downloaded ({first_line(error)}); check the network and try again."
        ) from error
    if _sha256(content) != checksum:
        raise InputError(f"{url} doesn't match its checksum, and was not saved; try again.")
    return content


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
