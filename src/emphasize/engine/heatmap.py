"""Priorities as shaded HTML, for pages and notebooks. All text is escaped."""

from collections.abc import Iterable, Sequence
from html import escape

from emphasize.base.types import Span, Word

SHADE = (255, 140, 0)
_FULL_SHADE_SCORE = 0.75  # few words score higher
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark; font: 17px/1.5 system-ui, sans-serif }}
body {{ max-width: 52rem; margin: 2rem auto; padding: 0 1rem }}
h1 {{ font-size: 1.4rem; overflow-wrap: anywhere }}
h2 {{ font-size: .85rem; margin: 1.5rem 0 .3rem; padding-top: 1rem; border-top: 1px solid #8884 }}
</style>
<h1>{title}</h1>
<p>The stronger a word's shade, the more it is worth emphasising. Hover for its priority.</p>
{body}
</html>
"""


def strength(score: float) -> float:
    return min(1.0, max(0.0, score / _FULL_SHADE_SCORE))


def heat_map(text: str, words: Sequence[Word], spans: Iterable[Span] = ()) -> str:
    """One block of HTML, with the words in `spans` bold."""
    chosen = {index for span in spans for index in range(span.start, span.end)}
    parts, position = [], 0
    for word in words:
        shade = ",".join(map(str, (*SHADE, f"{0.85 * strength(word.priority):.2f}")))
        style = f"background:rgba({shade});border-radius:3px" + ";font-weight:700" * (
            word.start in chosen
        )
        parts.append(escape(text[position : word.start]))
        parts.append(
            f'<span title="{word.priority:.2f}" style="{style}">{escape(word.text)}</span>'
        )
        position = word.end
    body = "".join(parts) + escape(text[position:])
    # The classes keep a notebook from reading $5 and $10 as maths.
    classes = "tex2jax_ignore mathjax_ignore"
    return f'<div class="{classes}" style="white-space:pre-wrap;line-height:1.7">{body}</div>'


def page(title: str, sections: Iterable[tuple[str, str]]) -> str:
    """A self-contained page of headings, each with its HTML."""
    body = "\n".join(f"<h2>{escape(heading)}</h2>\n{html}" for heading, html in sections)
    return _PAGE.format(title=escape(title), body=body)
