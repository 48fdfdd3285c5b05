"""OpenDocument presentations."""

from collections.abc import Mapping

from emphasize.base.types import Style
from emphasize.formats.document import Look
from emphasize.formats.office.changes import Changes
from emphasize.formats.office.editing import PackagedDocument
from emphasize.formats.office.odp.reader import PageReader, TextNode
from emphasize.formats.office.odp.spans import SpanEditor
from emphasize.formats.office.odp.styles import Styles
from emphasize.formats.office.package import Package, password_error
from emphasize.formats.office.protection import restriction_notice
from emphasize.formats.office.xml import Element, attribute, children, descendants, find, name_of


class OpenDocumentPresentation(PackagedDocument[TextNode]):
    def __init__(self, package: Package, look: Look) -> None:
        entries = children(package.part("META-INF/manifest.xml"), "file-entry")
        if any(find(entry, "encryption-data") is not None for entry in entries):
            raise password_error(package.name)
        content = package.part("content.xml")
        if content is None or (deck := find(content, "body", "presentation")) is None:
            raise package.damaged("it holds no OpenDocument presentation")
        shared = package.part("styles.xml")
        styles = Styles(content, shared)
        self._content, self._editor = content, SpanEditor(content, styles)
        reader = PageReader(package.name, styles, shared, look)
        if _opens_read_only(package.optional_part("settings.xml")):
            reader.notices.append(restriction_notice("it opens read-only"))
        for number, page in enumerate(children(deck, "page"), 1):
            reader.read(page, number)
        super().__init__(package, look, reader)

    def _root_of(self, node: TextNode) -> Element:
        return self._content

    def _signature(self, root: Element) -> object:
        bodies = list(children(root, "body"))
        names = [name for body in bodies for e in body.iter() if (name := name_of(e)) != "span"]
        return names, "".join(text for body in bodies for text in body.itertext())

    def _saved(self, node: TextNode, style: Style) -> str:
        return self._editor.saved(node, style)

    def _restyle(self, changes: Mapping[TextNode, Changes]) -> None:
        self._editor.restyle(changes)


def _opens_read_only(settings: Element | None) -> bool:
    return any(
        attribute(item, "name") == "ModifyPasswordInfo"
        or (attribute(item, "name") == "LoadReadonly" and item.text == "true")
        for item in descendants(settings, "config-item", "config-item-set")
    )
