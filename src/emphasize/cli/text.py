"""`text` and `show`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from emphasize.base.atomic import write_text
from emphasize.base.decoding import decode
from emphasize.base.errors import UsageError
from emphasize.cli import options
from emphasize.cli.output import say, say_json, warn, warn_of_unmatched
from emphasize.cli.settings import CHOICE, LOOK, MODEL, Given, with_settings
from emphasize.engine import heatmap


@with_settings(LOOK | CHOICE | MODEL)
def text(
    given: Given,
    text: Annotated[str | None, Argument(help="The passage; read from stdin if left out.")] = None,
    as_json: options.Json = False,
    encoding: options.Encoding = None,
) -> None:
    """Emphasise plain text or Markdown: styled on a terminal, Markdown when piped."""
    from emphasize.cli import terminal
    from emphasize.engine.editing.text import mark_text
    from emphasize.engine.engine import Engine
    from emphasize.engine.explanations import unmatched_terms
    from emphasize.formats.document import DocumentPassage

    if text is None and sys.stdin.isatty():
        raise UsageError('Give the text as an argument or on stdin: emphasize text "Never give up"')
    if text is None or text == "-":
        text = decode(sys.stdin.buffer.read(), "The input", encoding).text
    engine = Engine.shared(given.at())
    if as_json:
        scored = engine.score([DocumentPassage(text, place="")])
        prediction = scored[0].prediction(engine.settings)
        if not prediction.is_english:
            warn("The text isn't English, so it is left alone; --language en overrules this.")
        warn_of_unmatched(unmatched_terms(scored, engine.settings))
        say_json(prediction.to_dict())
        return
    marked = mark_text(text, engine.settings, engine.choose)
    if sys.stdout.isatty():
        terminal.print_emphasized(text, marked.spans, marked.report.look or engine.settings.look)
    else:
        # As bytes, since on Windows `print` would give CRLF a second CR.
        sys.stdout.buffer.write(marked.markdown.removesuffix("\n").encode() + b"\n")
    for notice in marked.report.skipped:
        warn(f"Note, {notice.place}: {notice.reason}.")


@with_settings(CHOICE | MODEL)
def show(
    given: Given,
    path: Annotated[Path, Argument(help="A file of any supported kind.")],
    html: Annotated[Path | None, Option(help="Write a self-contained page here.")] = None,
    encoding: options.Encoding = None,
) -> None:
    """Show a file's scores as a heat map."""
    from emphasize.cli import terminal
    from emphasize.engine.engine import Engine
    from emphasize.formats.document import Look
    from emphasize.formats.registry import open_document

    options.refuse_overwriting(path, html)
    settings = given.at(path.parent)
    document = open_document(path, Look(), encoding=encoding, allow_signed=True)
    scored = Engine.shared(settings).score(document.passages, file=document.passages)
    sections = [(each.source.place, each.prediction(settings)) for each in scored]
    if html:
        maps = ((place, heatmap.heat_map(p.text, p.words, p.spans)) for place, p in sections)
        write_text(html, heatmap.page(path.name, maps), [path])
        say(str(html))
    else:
        for place, prediction in sections:
            terminal.print_heat_map(place, prediction)
    if not sections:
        warn(f"{path} has no text to score.")
