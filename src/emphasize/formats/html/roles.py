"""What an element is for: prose, a title, a slide, or something to leave alone."""

import re

from emphasize.formats.html.elements import BLOCKS, HEADINGS, INLINE, TABLE_FRAME, names
from emphasize.formats.html.masks import DIAGRAM, MATHS, TEMPLATE, Reason
from emphasize.formats.html.tree import Element
from emphasize.formats.html_tags import LOCKING
from emphasize.formats.notices import NoticeCode

HIDDEN = (NoticeCode.HIDDEN_TEXT, "hidden text is left alone")
NOTES = (NoticeCode.SPEAKER_NOTES, "speaker notes are left alone")
_MARKDOWN = (
    NoticeCode.EMBEDDED_MARKDOWN,
    "Markdown inside HTML is left alone; keep it in a .md file to have it marked",
)
_CODE = (NoticeCode.MONOSPACE, "code and preformatted text are left alone")
_CONTROLS = (NoticeCode.NOT_PROSE, "navigation, footers and form controls are left alone")
_EMBEDDED = (NoticeCode.EMBEDDED_OBJECT, "text in a drawing or in embedded content is left alone")
_COMPONENT = (NoticeCode.NOT_PROSE, "text that a component or a script takes over is left alone")

_BY_TAG: dict[str, Reason] = {
    **dict.fromkeys(names("pre listing xmp plaintext"), _CODE),
    **dict.fromkeys(names("nav footer button select datalist option textarea"), _CONTROLS),
    **dict.fromkeys(names("svg video audio canvas object iframe meter progress"), _EMBEDDED),
    **dict.fromkeys(names("noscript noembed noframes"), HIDDEN),
    **dict.fromkeys(names("math mjx-container"), MATHS),
    "template": TEMPLATE,
}
_BY_CLASS: dict[str, Reason] = {
    **dict.fromkeys(names("mermaid plantuml graphviz nomnoml markmap wavedrom ditaa"), DIAGRAM),
    **dict.fromkeys(names("math katex mathjax arithmatex latex tex"), MATHS),
    **dict.fromkeys(names("sourcecode hljs codehilite code-block codeblock"), _CODE),
    **dict.fromkeys(names("sr-only visually-hidden screen-reader-text"), HIDDEN),
    **dict.fromkeys(names("speaker-notes presenter-notes bespoke-marp-note"), NOTES),
}
_MARKDOWN_TAGS = names("zero-md md-block md-span markdown")
_BOUND_ATTRIBUTE = re.compile(
    r"(data-)?(i18n|l10n-id|translate-key|ng-bind\S*)|th:u?text|[vx]-(text|html|t)"
)
_LOCKING_CLASS = re.compile(r"material-(icons|symbols)[\w-]*|language-\w+|code")
_TITLE_CLASS = re.compile(r"(.*[-_])?(sub)?(title|heading|headline)|h[1-6]", re.IGNORECASE)


def skip_reason(element: Element, in_slide: bool) -> Reason | None:
    """Why nothing in this element is prose, if so."""
    if _holds_markdown(element):
        return _MARKDOWN
    if is_withdrawn(element):
        return HIDDEN
    if "notes" in element.classes and (in_slide or element.tag == "aside"):
        return NOTES
    if element.get("role") in ("navigation", "button", "menu", "contentinfo"):
        return _CONTROLS
    if any(map(_BOUND_ATTRIBUTE.fullmatch, element.attrib)):
        return _COMPONENT
    if "data-marpit-svg" in element.attrib:  # Marp draws each slide in one
        return None
    by_class = () if element.tag in ("html", "body") else map(str.lower, element.classes)
    return next(filter(None, map(_BY_CLASS.get, by_class)), _BY_TAG.get(element.tag))


def is_withdrawn(element: Element) -> bool:
    """Hidden for good, where other hidden elements may only wait for their turn."""
    return element.get("data-visibility") == "hidden" or element.tag == "noscript"


def own_text_reason(element: Element) -> Reason | None:
    """Why text directly in this element can't take a tag, though its paragraphs can."""
    if element.tag in TABLE_FRAME:
        return NoticeCode.NOT_PROSE, "text between the cells of a table is left alone"
    return None if element.tag in BLOCKS or element.tag in INLINE else _COMPONENT


def is_locking(element: Element) -> bool:
    """Links, code and the like are read as part of their sentence, and never marked."""
    if element.tag == "a":
        return any(name.endswith(("href", "routerlink")) for name in element.attrib)
    is_inline_code = element.tag in INLINE and any(map(_LOCKING_CLASS.fullmatch, element.classes))
    return element.tag in LOCKING or element.tag in ("rt", "rp") or is_inline_code


def is_title(element: Element) -> bool:
    if element.tag in HEADINGS or element.get("role") == "heading":
        return True
    is_named_so = any(map(_TITLE_CLASS.fullmatch, element.classes))
    return is_named_so and not any(child.tag in BLOCKS for child in element)


def find_slides(root: Element) -> set[Element]:
    """Of reveal.js, Marp, impress.js, and the many decks that give each slide that class."""
    slides: set[Element] = set()
    classed: set[Element] = set()
    stack = [(root, False, False)]
    while stack:
        element, in_deck, in_classed = stack.pop()
        # A section that only holds a vertical stack is no slide of its own.
        if in_deck and element.tag == "section" and element.find("section") is None:
            slides.add(element)
            continue
        is_step = "step" in element.classes and in_deck
        if ("slide" in element.classes or is_step) and not in_classed:
            classed.add(element)
        in_deck |= _is_deck(element)
        children = (each for each in element.content if isinstance(each, Element))
        stack += [(each, in_deck, in_classed or element in classed) for each in children]
    return slides or (classed if len(classed) > 1 else set())


def _is_deck(element: Element) -> bool:
    is_marp = "data-marpit-svg" in element.attrib
    is_named_so = not {"reveal", "slides", "marpit"}.isdisjoint(element.classes)
    return is_marp or is_named_so or element.get("id") == "impress"


def _holds_markdown(element: Element) -> bool:
    return (
        not {"data-markdown", "markdown"}.isdisjoint(element.attrib)
        or element.tag in _MARKDOWN_TAGS
        or (element.tag == "textarea" and element.get("id") == "source")  # remark
        or (element.tag == "script" and "markdown" in element.get("type", ""))
    )
