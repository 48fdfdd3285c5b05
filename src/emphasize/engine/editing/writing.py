"""Writing a result, and recording it in the history, without losing anyone's work."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from emphasize.base.atomic import atomic_file, is_same_file
from emphasize.base.errors import InputError
from emphasize.engine.editing.outputs import Output, is_output_name, path_for_keeping
from emphasize.engine.editing.source import Source, file_digest, stream_digest
from emphasize.engine.history.entries import Entry
from emphasize.engine.history.store import HistoryError, add_run, has_written
from emphasize.engine.report import Report
from emphasize.formats.document import Document, Look
from emphasize.formats.notices import WHOLE_FILE, Notice, NoticeCode
from emphasize.formats.registry import output_suffix
from emphasize.formats.transcripts.captions import CAPTION_SUFFIXES
from emphasize.formats.transcripts.document import TranscriptDocument

# Names that any program takes for one format.
_SYNONYMS = ({".md", ".markdown", ".qmd", ".rmd", ".mdx", ".txt"}, {".html", ".htm"})


class Writer:
    """Make it before reading the source, so that it can tell if the source is saved meanwhile."""

    def __init__(self, source: Source, output: Output | None, *, history: bool) -> None:
        self._source, self._output, self._history = source, output, history
        self._is_in_place = isinstance(output, Path) and is_same_file(source.path, output)
        self._content_read = self._is_in_place and source.path.is_file() and source.digest()
        self._content_written: str | None = None
        self._notices: list[Notice] = []

    def write(
        self, document: Document, report: Report, entries: Sequence[Entry], *, adds: bool = False
    ) -> Report:
        """`entries` are all of our marks in the result, or with `adds`, only the new ones."""
        if self._output is None:
            return report
        path = self._output if isinstance(self._output, Path) else None
        if self._is_in_place and not (report.phrases or report.removed):
            return replace(report, output=path)
        if isinstance(self._output, Path):
            self._write_file(document, self._output)
        else:
            _write_stream(document, self._output)
        if self._history:
            self._record(entries, path, adds and self._is_in_place)
        return replace(report, output=path, skipped=(*report.skipped, *self._notices))

    def _write_file(self, document: Document, output: Path) -> None:
        if os.path.exists(output) and not os.access(output, os.W_OK):
            raise InputError(f"{output} is read-only; make it writable, or choose another output.")
        self._notices += _warnings(self._source, output)
        with atomic_file(output, [self._source.path], lambda: self._make_way(output)) as stream:
            if isinstance(document, TranscriptDocument) and _is_captions(self._source, output):
                document.write_captions(stream, output.name)
            else:
                document.write(stream)
            self._content_written = stream_digest(stream)

    def _make_way(self, output: Path) -> None:
        """The last moment before `output` is replaced."""
        if self._is_in_place:
            if self._source.digest() != self._content_read:
                raise InputError(f"{self._source.name} changed while it was being read; run again.")
        elif output.exists() and self._may_hold_edits(output):
            kept = path_for_keeping(earlier := output.resolve())
            earlier.rename(kept)
            reason = f"the earlier {output.name} may hold your edits, so it is kept as {kept.name}"
            self._notices.append(Notice.at(WHOLE_FILE, NoticeCode.OUTPUT_KEPT, reason))

    def _may_hold_edits(self, output: Path) -> bool:
        if (content := file_digest(output)) == self._content_written:
            return False
        if self._history:
            with suppress(HistoryError):
                is_ours = is_output_name(output.name) or has_written(path=output)
                return is_ours and not has_written(content=content)
        return is_output_name(output.name) and _has_newer_text(output, self._source)

    def _record(self, entries: Sequence[Entry], path: Path | None, adds: bool) -> None:
        try:
            add_run(entries, path, self._content_written, self._source.suffix, adds=adds)
        except HistoryError as error:
            reason = f"this can't be undone, as {error.file} can't be written ({error.cause})"
            self._notices.append(Notice.at(WHOLE_FILE, NoticeCode.HISTORY_UNUSABLE, reason))


def _write_stream(document: Document, output: BinaryIO) -> None:
    """By way of a file, since a zip is written with seeks, and a failure should write nothing."""
    with TemporaryFile() as whole:
        document.write(whole)
        whole.seek(0)
        shutil.copyfileobj(whole, output)


def _has_newer_text(output: Path, source: Source) -> bool:
    """Without a history, an edit shows only as text that the older source doesn't have."""
    if output.stat().st_mtime_ns < source.path.stat().st_mtime_ns:
        return False
    try:
        files = (replace(source, path=output), source)
        first, second = ([each.text for each in file.open(Look()).passages] for file in files)
    except InputError:
        return True
    return first != second


def _is_captions(source: Source, output: Path) -> bool:
    """The one conversion: a transcript, under the name of a subtitle file."""
    return source.suffix == ".json" and output.suffix.lower() in CAPTION_SUFFIXES


def _warnings(source: Source, output: Path) -> Iterator[Notice]:
    own, named = output_suffix(source.path).lower(), output.suffix.lower()
    is_synonym = any({own, named} <= names for names in _SYNONYMS)
    if named not in ("", own) and not is_synonym and not _is_captions(source, output):
        reason = f"{output.name} is written in the {own} format, despite its name"
        yield Notice.at(WHOLE_FILE, NoticeCode.MISLEADING_NAME, reason)
    if output.is_file() and output.stat().st_nlink > 1:
        reason = f"{output.name} was a hard link, and its other names keep the old content"
        yield Notice.at(WHOLE_FILE, NoticeCode.HARD_LINK, reason)
