import io
import json
import re
import shutil
import tempfile
import weakref
from contextlib import ExitStack
from pathlib import Path

from emphasize.base.types import Span
from emphasize.formats.document import Emphasis, Look
from emphasize.formats.registry import open_document


def open_content(suffix, content, style="bold", color=None):
    path = Path(tempfile.mkdtemp(), f"file{suffix}")
    # A zipped file is read again when it is written, so it lives as long as its document.
    with ExitStack() as cleanup:
        cleanup.callback(shutil.rmtree, path.parent)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        document = open_document(path, Look.parse(style, color))
        weakref.finalize(document, cleanup.pop_all().close)
    return document


def written(document):
    document.write(output := io.BytesIO())
    return output.getvalue()


def stored_marks(placements):
    """Each passage's marks, as they come back from a history kept as JSON."""
    stored = json.dumps([[mark.to_dict() for mark in each.marks] for each in placements])
    return [[Emphasis.from_dict(mark) for mark in row] for row in json.loads(stored)]


def cleared(suffix, content):
    """The file without the emphasis that it reports."""
    document = open_content(suffix, content)
    document.remove([passage.emphasis for passage in document.passages])
    return written(document)


def edit(suffix, content, spans_for, style="bold", color=None):
    """Mark what `spans_for` says in each passage; give the output, the document and the phrases."""
    document = open_content(suffix, content, style, color)
    placements = document.apply([spans_for(passage) for passage in document.passages])
    phrases = [
        passage.text[span.start : span.end]
        for passage, placement in zip(document.passages, placements, strict=True)
        for span in placement.placed
    ]
    return written(document), document, phrases


def matching(pattern):
    return lambda passage: [Span(*found.span()) for found in re.finditer(pattern, passage.text)]


def marked(suffix, source, pattern="word", **look):
    """A text format's source with every match of `pattern` marked."""
    return edit(suffix, source, matching(pattern), **look)[0].decode()


def opened(suffix, content, **look):
    return edit(suffix, content, lambda _: [], **look)[1]


def random_spans(generator):
    """Spans with no regard for words, markup or locks."""

    def spans_for(passage):
        places = range(len(passage.text) + 1)
        edges = sorted(generator.choices(places, k=2 * generator.randint(0, 5)))
        return [Span(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if a < b]

    return spans_for


def texts(passage, spans):
    return [passage.text[span.start : span.end] for span in spans]
