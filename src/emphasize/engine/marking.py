"""From chosen spans to a written file and its report."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from emphasize.base.atomic import atomic_file, is_same_file
from emphasize.base.errors import InputError, UsageError
from emphasize.base.types import Span
from emphasize.engine.report import Phrase, Report
from emphasize.engine.scoring import ScoredPassage
from emphasize.formats.document import Document, Notice
from emphasize.formats.registry import output_suffix

OUTPUT_INFIX = ".emphasized"
DROPPED = "could not be marked safely"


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


def language_notices(scored: Sequence[ScoredPassage]) -> list[Notice]:
    foreign = [each for each in scored if each.foreign]
    if len(scored) > 1 and not any(each.is_english for each in scored):
        return [Notice("the whole file", "it isn't English, so it is left alone")]
    reasons = {True: "its words that aren't English are left alone", False: "it isn't English"}
    return [Notice(each.source.place, reasons[each.is_english]) for each in foreign]


def mark(
    document: Document,
    spans: Sequence[Sequence[Span]],
    source: Path,
    notices: Sequence[Notice] = (),
) -> Report:
    phrases, dropped = [], []
    for index, placement in enumerate(document.apply(spans)):
        place, text = document.passages[index].place, document.passages[index].text
        phrases += [
            Phrase(place, text[s.start : s.end], index, s.start, s.end) for s in placement.placed
        ]
        dropped += [
            Notice(place, f'"{text[span.start : span.end]}" {DROPPED}')
            for span in placement.dropped
        ]
    skipped = dict.fromkeys((*document.notices, *notices, *dropped))
    return Report(source, None, tuple(phrases), tuple(skipped))


def write(document: Document, report: Report, output: Path) -> Report:
    if not is_same_file(report.source, output) or report.phrases:
        if os.path.exists(output) and not os.access(output, os.W_OK):
            raise InputError(f"{output} is read-only; make it writable, or choose another output.")
        with atomic_file(output) as stream:
            document.write(stream)
    return replace(report, output=output)
