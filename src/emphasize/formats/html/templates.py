"""A page may be a template, which an engine reads before any browser does."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from emphasize.base.types import Span, merge_spans
from emphasize.formats.html.tokens import RAW_TEXT, Token, TokenKind, tokenize

# Jinja, Liquid, Django, Handlebars, Go, Vue, Angular, Blade, ERB, EJS, JSP, PHP and FreeMarker
_CLOSERS = {
    "{{!--": "--}}",
    "{{--": "--}}",
    "{{": "}}",
    "{%": "%}",
    "{#": "#}",
    "{!!": "!!}",
    "[%": "%]",
    "<%--": "--%>",
    "<%": "%>",
    "<?php": "?>",
    "<?=": "?>",
    "<? ": "?>",
    "<?\n": "?>",
    "<?\r": "?>",
    "<#--": "-->",
    "<#": ">",
    "</#": ">",
    "<@": ">",
    "</@": ">",
    "@php": "@endphp",
}
# An opener in one of these may be a mere mention, whose closer is never to come.
_QUOTING = {"<!--": "-->"} | {
    f"<{name}": f"</{name}" for name in ("script", "style", "textarea", "pre", "code")
}
_OPENER = re.compile(
    "|".join(re.escape(each) + r"\b" * each[-1].isalpha() for each in (*_CLOSERS, *_QUOTING))
)
_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*[\r\n].*?(?<=[\r\n])\1", re.DOTALL)
_PAIRED_TAG = re.compile(r"\{(?:%[-+~]?|\{[<%])\s*(end|/\s*)?([\w-]+)")
# Between any other tag and its end, text is data: code to highlight, a key to translate.
_TAGS_AROUND_PROSE = re.compile(
    "if|unless|case|for|tablerow|block|with|autoescape|spaceless|cache|macro|call|embed|form"
)
_VALUE = re.compile(r"\{\{[-~]?\s*+(?![#/^<>%!]|(else|end|if|range|with|define|block)\b)|<[%?]=")
_MASK = "\0"  # no text file has this character
_MASKED_OR_NOT = re.compile(f"{_MASK}+|[^{_MASK}]+")


def tokenize_template(source: str) -> Iterator[Token]:
    """Tokens whose text is text both to a template engine and to a browser without one."""
    regions = _regions(source)
    if not regions:
        yield from tokenize(source)
        return
    texts = list(_ordinary_texts(source))
    masked = _masked(source, regions)
    for token in tokenize(masked):
        if token.kind is not TokenKind.TEXT:
            yield token
            continue
        for found in _MASKED_OR_NOT.finditer(masked, token.span.start, token.span.end):
            span = Span(*found.span())
            index = bisect_right(texts, span.start, key=lambda each: each.start) - 1
            is_text = found[0][0] != _MASK and index >= 0 and span.end <= texts[index].end
            yield Token(TokenKind.TEXT if is_text else TokenKind.TEMPLATE, span)


def is_value(code: str) -> bool:
    """Whether template code only prints something, where a statement may repeat or drop markup."""
    return bool(_VALUE.match(code)) and not _OPENER.search(code, 2)


def _ordinary_texts(source: str) -> Iterator[Span]:
    is_raw = False
    for token in tokenize(source):
        if token.kind is TokenKind.TEXT and not is_raw:
            yield token.span
        is_raw = token.kind is TokenKind.START_TAG and token.name in RAW_TEXT


def _regions(source: str) -> tuple[Span, ...]:
    code = list(_code(source))
    return merge_spans([*code, *_data_blocks(source, code)])


def _code(source: str) -> Iterator[Span]:
    position = 0
    if front_matter := _FRONT_MATTER.match(source):
        yield Span(0, position := front_matter.end())
    missing = set()  # searching for these again would take quadratic time
    while found := _OPENER.search(source, position):
        closer, position = _CLOSERS.get(found[0]) or _QUOTING[found[0]], found.end()
        # A comment may be as short as `<!-->`.
        end = -1 if closer in missing else source.find(closer, position - 2 * (found[0] == "<!--"))
        if end >= 0:
            position = end + len(closer)
        elif closer == "?>":  # PHP may leave it out
            position = len(source)
        else:
            missing.add(closer)
            continue
        if found[0] in _CLOSERS:
            yield Span(found.start(), position)


def _data_blocks(source: str, code: list[Span]) -> Iterator[Span]:
    """From `{% highlight %}` to `{% endhighlight %}`, and Hugo's paired shortcodes."""
    starts: dict[str, list[int]] = defaultdict(list)
    for span in code:
        found = _PAIRED_TAG.match(source, span.start, span.end)
        if not found or _TAGS_AROUND_PROSE.fullmatch(name := found[2].lstrip("_")):
            continue
        if not found[1]:
            starts[name].append(span.start)
        elif starts[name]:
            yield Span(starts[name].pop(), span.end)


def _masked(source: str, regions: tuple[Span, ...]) -> str:
    parts, position = [], 0
    for region in regions:
        parts += [source[position : region.start], _MASK * (region.end - region.start)]
        position = region.end
    return "".join(parts) + source[position:]
