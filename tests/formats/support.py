import io
import re
import tempfile
from pathlib import Path

from emphasize.base.types import Span
from emphasize.formats.document import Look
from emphasize.formats.registry import open_document


def edit(suffix, content, spans_for, style="bold", color=None):
    """Mark what `spans_for` says in each passage; give the output, the document and the phrases."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"file{suffix}")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        document = open_document(path, Look.parse(style, color))
        placements = document.apply([spans_for(passage) for passage in document.passages])
        document.write(output := io.BytesIO())
    phrases = [
        passage.text[span.start : span.end]
        for passage, placement in zip(document.passages, placements, strict=True)
        for span in placement.placed
    ]
    return output.getvalue(), document, phrases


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
