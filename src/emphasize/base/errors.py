"""Errors that users can act on. A message is one sentence: the file, the cause, the remedy."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class EmphasizeError(Exception):
    """Anything that went wrong for a reason the caller can fix."""


class InputError(EmphasizeError):
    """A document, corpus or other input can't be read, or its output can't be written."""


class ModelError(EmphasizeError):
    """A model folder, run or checkpoint can't be used."""


class UsageError(EmphasizeError, ValueError):
    """The call itself is wrong: an option's value, a setting or a recipe."""


class MissingExtraError(EmphasizeError, ImportError):
    """A feature needs packages that the core install leaves out."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import inside the block into the command that installs `extra`."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"This needs {error.name}, which comes with the {extra} extra; "
            f'in a clone of emphasize, run: pip install ".[{extra}]"'
        ) from error


@contextmanager
def reading_file(path: Path | str) -> Iterator[None]:
    """Turn the system's refusal to read `path` into a message."""
    try:
        yield
    except OSError as error:
        raise InputError(
            f"{path} can't be read ({first_line(error)}); check its name and permissions."
        ) from error


def first_line(error: BaseException) -> str:
    """Another library's message, cut down to fit inside one of our sentences."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
