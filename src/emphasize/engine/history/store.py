"""The history's file: an SQLite database in the user's state folder, which runs can share."""

import json
import os
import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from platformdirs import user_state_path

from emphasize.base.errors import InputError, first_line
from emphasize.base.limits import MEGABYTE
from emphasize.engine.history.entries import Entry, short_hash

HISTORY_FORMAT = 1
MOST_BYTES = 50 * MEGABYTE
_MOST_RUNS_COMPARED = 100
_WAIT_SECONDS = 10

# A run is one written file. The hash of its path moves to `replaced_at` once it is overwritten.
_SCHEMA = (
    """CREATE TABLE IF NOT EXISTS runs (id INTEGER PRIMARY KEY AUTOINCREMENT, signature TEXT UNIQUE,
    content TEXT, suffix TEXT, path TEXT, replaced_at TEXT)""",
    """CREATE TABLE IF NOT EXISTS entries (run INTEGER REFERENCES runs ON DELETE CASCADE,
    fingerprint TEXT, entry TEXT)""",
    "CREATE INDEX IF NOT EXISTS runs_by_path ON runs (path)",
    "CREATE INDEX IF NOT EXISTS runs_by_content ON runs (content)",
    "CREATE INDEX IF NOT EXISTS entries_by_run ON entries (run)",
    "CREATE INDEX IF NOT EXISTS entries_by_fingerprint ON entries (fingerprint)",
    f"PRAGMA user_version = {HISTORY_FORMAT}",
)
_RELATED_RUNS = """
    SELECT id, content, suffix, path IS :path, replaced_at IS :path FROM runs
    WHERE path = :path OR id IN (
        SELECT run FROM entries WHERE fingerprint IN (SELECT value FROM json_each(:fingerprints))
        GROUP BY run ORDER BY count(*) DESC, run DESC LIMIT :limit)
    ORDER BY id DESC"""


class HistoryError(InputError):
    """The history can't be used. `undo` fails by it, and `apply` goes on with a note."""

    def __init__(self, file: Path, cause: str, is_damage: bool = False) -> None:
        remedy = "delete it" if is_damage else "check it, or give --no-history"
        super().__init__(f"The history {file} can't be used ({cause}); {remedy}.")
        self.file, self.cause, self.is_damage = file, cause, is_damage


@dataclass(frozen=True)
class Run:
    number: int  # later runs have higher ones
    content: str | None  # the SHA-256 of what it wrote
    suffix: str
    is_at_path: bool  # it wrote the very path that was asked about
    was_replaced: bool  # it did, but its result there has since been undone or overwritten
    entries: Sequence[Entry]


def history_file() -> Path:
    folder = os.environ.get("EMPHASIZE_STATE") or user_state_path("emphasize", appauthor=False)
    return Path(folder, "history.sqlite3")


def add_run(
    entries: Sequence[Entry], output: Path | None, content: str | None, suffix: str, *, adds: bool
) -> None:
    """Record a written file. If it `adds` to what stood at `output`, earlier runs there hold."""
    add = partial(_add_run, entries, _path_hash(output) if output else None, content, suffix, adds)
    try:
        add()
    except HistoryError as error:
        if not error.is_damage:
            raise
        with suppress(OSError):  # no one can read it any more, so start afresh
            error.file.unlink()
        add()


def related_runs(path: Path, fingerprints: Collection[str]) -> list[Run]:
    """The runs that wrote this path or marked any of these passages, newest first."""
    query = {
        "path": _path_hash(path),
        "fingerprints": json.dumps([*fingerprints]),
        "limit": _MOST_RUNS_COMPARED,
    }
    with _opened(for_writing=False) as database:
        return [
            Run(number, content, suffix, bool(is_at), bool(was_at), _entries(database, number))
            for number, content, suffix, is_at, was_at in database.execute(_RELATED_RUNS, query)
        ]


def has_written(*, path: Path | None = None, content: str | None = None) -> bool:
    """Whether any run wrote to this path, or wrote a file with this SHA-256."""
    with _opened(for_writing=False) as database:
        query = "SELECT 1 FROM runs WHERE path = ? OR content = ?"
        return bool(database.execute(query, (path and _path_hash(path), content)).fetchone())


def _add_run(
    entries: Sequence[Entry], path: str | None, content: str | None, suffix: str, adds: bool
) -> None:
    rows = [(entry.key.fingerprint, entry.to_json()) for entry in entries]
    signature = short_hash(json.dumps([rows, path, content]))
    with _opened(for_writing=True) as database:
        if not adds:
            database.execute(
                "UPDATE runs SET replaced_at = path, path = NULL WHERE path = ?", (path,)
            )
        database.execute("DELETE FROM runs WHERE signature = ?", (signature,))
        number = database.execute(
            "INSERT INTO runs (signature, content, suffix, path) VALUES (?, ?, ?, ?)",
            (signature, content, suffix, path),
        ).lastrowid
        database.executemany("INSERT INTO entries VALUES (?, ?, ?)", ((number, *r) for r in rows))
        while _used_bytes(database) > MOST_BYTES:
            oldest = "DELETE FROM runs WHERE id = (SELECT min(id) FROM runs WHERE id < ?)"
            if not database.execute(oldest, (number,)).rowcount:
                break


def _entries(database: sqlite3.Connection, run: int) -> list[Entry]:
    entries = []
    for row in database.execute("SELECT fingerprint, entry FROM entries WHERE run = ?", (run,)):
        with suppress(KeyError, TypeError, ValueError):  # a damaged entry costs only its passage
            entries.append(Entry.from_json(*row))
    return entries


@contextmanager
def _opened(*, for_writing: bool) -> Iterator[sqlite3.Connection]:
    """One transaction. Reading creates nothing: a missing history is an empty one."""
    file = history_file()
    try:
        if for_writing:
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not file.exists():
                file.touch(mode=0o600)
        where = file if file.exists() else ":memory:"
        with closing(sqlite3.connect(where, _WAIT_SECONDS, isolation_level=None)) as database:
            database.execute("PRAGMA foreign_keys = ON")
            database.execute("BEGIN IMMEDIATE" if for_writing else "BEGIN")
            version = _pragma(database, "user_version")
            if version > HISTORY_FORMAT:
                raise HistoryError(file, "a newer release of emphasize wrote it")
            if not version:
                for statement in _SCHEMA:
                    database.execute(statement)
            yield database
            database.execute("COMMIT")
    except (OSError, sqlite3.Error) as error:
        is_damage = getattr(error, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB")
        raise HistoryError(file, first_line(error), is_damage) from error


def _used_bytes(database: sqlite3.Connection) -> int:
    pages = _pragma(database, "page_count") - _pragma(database, "freelist_count")
    return pages * _pragma(database, "page_size")


def _pragma(database: sqlite3.Connection, name: str) -> int:
    return int(database.execute(f"PRAGMA {name}").fetchone()[0])


def _path_hash(path: Path) -> str:
    return short_hash(os.path.normcase(os.path.realpath(path)))
