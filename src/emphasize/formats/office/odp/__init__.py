"""OpenDocument presentations."""

from collections.abc import Collection, Sequence
from itertools import count

from lxml import etree

from emphasize.base.types import Span, Style, merge_spans
from emphasize.formats.document import Look
from emphasize.formats.mapping import Slices
from emphasize.formats.notices import Location
from emphasize.formats.office.editing import PackagedDocument, cuts_of
from emphasize.formats.office.odp.reader import PageReader, TextNode
from emphasize.formats.office.odp.styles import Styles
from emphasize.formats.office.package import Package, password_error
from emphasize.formats.office.xml import Element, children, find, name_of, set_child

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "urn:oasis:names:tc:opendocument:xmlns:style:1.0"
_FO = "urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"
_ROOT_ORDER = ("scripts", "font-face-decls", "automatic-styles")


class OpenDocumentPresentation(PackagedDocument[TextNode]):
    def __init__(self, package: Package, look: Look) -> None:
        entries = children(package.part("META-INF/manifest.xml"), "file-entry")
        if any(find(entry, "encryption-data") is not None for entry in entries):
            raise password_error(package.name)
        content = package.part("content.xml")
        if content is None or (deck := find(content, "body", "presentation")) is None:
            raise package.damaged("it holds no OpenDocument presentation")
        self._content, self._style = content, look.style
        self._rgb = look.rgb(package.name) if look.style in (Style.COLOR, Style.HIGHLIGHT) else None
        self._styles = Styles(content, package.part("styles.xml"))
        reader = PageReader(package.name, self._styles, look.style, self._rgb)
        for index, page in enumerate(children(deck, "page"), 1):
            reader.read(page, Location(slide=index))
        super().__init__(package, look, reader.builder.build(), reader.notices)

    def _signature(self, root: Element) -> object:
        bodies = list(children(root, "body"))
        names = [name for body in bodies for e in body.iter() if (name := name_of(e)) != "span"]
        return names, "".join(text for body in bodies for text in body.itertext())

    def _mark(self, phrases: Sequence[Slices[TextNode]]) -> Collection[int]:
        if cuts := cuts_of(phrases):
            self._before_editing([self._content])
            style_name = self._add_style()
            for node, spans in cuts.items():
                _wrap(node, merge_spans(spans), style_name)
        return ()

    def _add_style(self) -> str:
        name = next(name for n in count(1) if (name := f"Emphasis{n}") not in self._styles.names)
        group = find(self._content, "automatic-styles")
        if group is None:
            group = set_child(self._content, "automatic-styles", _ROOT_ORDER)
        identity = {f"{{{_STYLE}}}name": name, f"{{{_STYLE}}}family": "text"}
        style = etree.SubElement(
            group, f"{{{_STYLE}}}style", identity, {"style": _STYLE, "fo": _FO}
        )
        etree.SubElement(style, f"{{{_STYLE}}}text-properties", self._text_properties())
        return name

    def _text_properties(self) -> dict[str, str]:
        fo, style = f"{{{_FO}}}", f"{{{_STYLE}}}"
        if self._style in (Style.BOLD, Style.ITALIC):
            key = "font-weight" if self._style == Style.BOLD else "font-style"
            keys = (fo + key, f"{style}{key}-asian", f"{style}{key}-complex")
            return dict.fromkeys(keys, self._style.value)
        if self._style == Style.UNDERLINE:
            values = {"style": "solid", "width": "auto", "color": "font-color"}
            return {f"{style}text-underline-{key}": value for key, value in values.items()}
        if self._style == Style.COLOR:
            return {f"{fo}color": f"#{self._rgb}", f"{style}use-window-font-color": "false"}
        return {f"{fo}background-color": f"#{self._rgb}"}


def _wrap(node: TextNode, spans: Sequence[Span], style_name: str) -> None:
    """Put a text:span around each of these stretches of a text node."""
    text, element = node.text, node.element
    if node.is_tail:
        element.tail = text[: spans[0].start]
    else:
        element.text = text[: spans[0].start]
    previous = element if node.is_tail else None
    for span, end in zip(spans, [*(each.start for each in spans[1:]), len(text)], strict=True):
        wrapper = element.makeelement(f"{_TEXT}span", {f"{_TEXT}style-name": style_name})
        if previous is None:
            element.insert(0, wrapper)
        else:
            previous.addnext(wrapper)
        wrapper.text, wrapper.tail = text[span.start : span.end], text[span.end : end]
        previous = wrapper
