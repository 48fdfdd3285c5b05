"""Word documents and templates, Transitional or Strict."""

from collections.abc import Iterator, Mapping, Sequence

from lxml import etree

from emphasize.base.types import Style
from emphasize.formats.document import Look
from emphasize.formats.notices import WHOLE_FILE, Notice, NoticeCode
from emphasize.formats.office.changes import Addition, Change, Changes, Restoration
from emphasize.formats.office.docx import revisions
from emphasize.formats.office.docx.reader import BodyReader
from emphasize.formats.office.docx.styles import HIGHLIGHTS, Styles, switch
from emphasize.formats.office.mark_colors import Color
from emphasize.formats.office.package import Package
from emphasize.formats.office.protection import marked_final_notices, restriction_notice
from emphasize.formats.office.run_properties import W14, PropertySchema
from emphasize.formats.office.runs import RunDocument
from emphasize.formats.office.theme import Theme
from emphasize.formats.office.xml import Element, attribute, children, find, flag, namespace_of

_PROPERTY_ORDER = (
    *("ins", "del", "moveFrom", "moveTo", "rStyle", "rFonts", "b", "bCs", "i", "iCs", "caps"),
    *("smallCaps", "strike", "dstrike", "outline", "shadow", "emboss", "imprint", "noProof"),
    *("snapToGrid", "vanish", "webHidden", "color", "spacing", "w", "kern", "position", "sz"),
    *("szCs", "highlight", "u", "effect", "bdr", "shd", "fitText", "vertAlign", "rtl", "cs", "em"),
    *("lang", "eastAsianLayout", "specVanish", "oMath", "w14:glow", "w14:shadow"),
    *("w14:reflection", "w14:textOutline", "w14:textFill"),
)
_HIGHLIGHT_NAMES = {rgb: name for name, rgb in HIGHLIGHTS.items()}
_RESTRICTIONS = {
    "readOnly": "it is read-only",
    "comments": "it allows only comments",
    "forms": "it allows only filling in forms",
}


class WordDocument(RunDocument):
    _schema = PropertySchema(
        order=_PROPERTY_ORDER,
        children={
            Style.BOLD: ("b", "bCs"),
            Style.ITALIC: ("i", "iCs"),
            Style.UNDERLINE: ("u",),
            Style.COLOR: ("color", "w14:textFill"),
            Style.HIGHLIGHT: ("highlight", "shd"),
        },
    )

    def __init__(self, package: Package, look: Look) -> None:
        main = package.related("", "officeDocument")
        if (body := find(package.part(main), "body")) is None:
            raise package.damaged("it holds no Word document")
        theme = Theme(package.optional_part(package.related(main, "theme")))
        self._body, self._w = body, namespace_of(body)
        self._styles = Styles(package.part(package.related(main, "styles")), theme)
        settings = package.optional_part(package.related(main, "settings"))
        self._is_tracking = bool(switch(settings, "trackRevisions")) or (
            attribute(_enforced_protection(settings), "edit") == "trackedChanges"
        )
        reader = BodyReader(package, main, self._styles, look)
        reader.notices += [*_restrictions(settings), *marked_final_notices(package)]
        reader.read(body)
        super().__init__(package, look, reader)

    def _restyle(self, changes: Mapping[Element, Changes]) -> None:
        super()._restyle(changes)
        revisions.number_revisions(self._body)

    def _change_properties(self, properties: Element, changes: Sequence[Change]) -> None:
        if self._is_tracking:
            revisions.begin_tracking(properties)
        super()._change_properties(properties, changes)
        restorations = [each for each in changes if isinstance(each, Restoration)]
        self._clear_character_style(properties, [each for each in restorations if each.is_clearing])
        if (tracked := revisions.our_tracked_change(properties)) is None:
            return
        if restorations and self._is_as_before(properties, find(tracked, "rPr"), restorations):
            properties.remove(tracked)
        elif self._is_tracking:
            reason = "Track Changes is on, so the changes are tracked; accept them in Word"
            if (
                notice := Notice.at(WHOLE_FILE, NoticeCode.TRACKED_CHANGES, reason)
            ) not in self.notices:
                self.notices.append(notice)

    def _is_as_before(
        self, properties: Element, before: Element | None, changes: Sequence[Restoration]
    ) -> bool:
        old, new = self._styles.appearance(before), self._styles.appearance(properties)
        if not any(each.is_clearing for each in changes):
            # LibreOffice leaves colours out of its record of the old properties.
            old = old._replace(
                color=old.color or new.color, highlight=old.highlight or new.highlight
            )
        is_same_style = self._styles.of_run(before) == self._styles.of_run(properties)
        return is_same_style and all(
            (getattr(old, style) or None) == (getattr(new, style) or None) for style in Style
        )

    def _add(self, properties: Element, addition: Addition) -> None:
        style, color = addition.style, addition.color
        if color is None:
            for name in self._schema.children[style]:
                self._put(properties, name, val="single" if name == "u" else None)
        elif style == Style.COLOR:
            self._add_color(properties, color)
        elif color.rgb in _HIGHLIGHT_NAMES and not color.accent:
            self._put(properties, "highlight", val=_HIGHLIGHT_NAMES[color.rgb])
        else:
            # Any other colour must be shading, which a highlight would cover.
            self._schema.delete(properties, "highlight")
            if self._is_set_by_style(properties, "highlight"):
                self._put(properties, "highlight", val="none")
            fill = {"fill": color.rgb, "themeFill": color.accent}
            self._put(properties, "shd", val="clear", color="auto", **fill)

    def _add_color(self, properties: Element, color: Color) -> None:
        self._put(properties, "color", val=color.rgb, themeColor=color.accent)
        # Word 2010's text fill would hide the colour.
        self._schema.delete(properties, "w14:textFill")
        is_declared = W14.strip("{}") in self._body.nsmap.values()
        if is_declared and self._is_set_by_style(properties, "textFill"):
            fill = etree.SubElement(self._schema.put(properties, "w14:textFill"), f"{W14}solidFill")
            kind = "schemeClr" if color.accent else "srgbClr"
            etree.SubElement(fill, W14 + kind, {f"{W14}val": color.name})

    def _is_set_by_style(self, properties: Element, name: str) -> bool:
        paragraph = next(properties.iterancestors("{*}p"), None)
        chain = (*self._styles.of_run(properties), *self._styles.of_paragraph(paragraph))
        return any(find(style, "rPr", name) is not None for style in chain)

    def _clear_character_style(self, properties: Element, changes: Sequence[Restoration]) -> None:
        """Drop a style such as Strong that gives nothing else, and override any other."""
        layers = [find(style, "rPr") for style in self._styles.of_run(properties)]
        given = [setting for layer in layers for setting in children(layer, "*")]
        names = [name for each in changes for name in self._schema.children[each.style]]
        if given and all(self._schema.name(setting) in names for setting in given):
            self._schema.delete(properties, "rStyle")
            return
        for change in changes:
            if change.saved:
                continue
            off = {"u": "none", "highlight": "none", "shd": "nil"}
            off["color"] = change.inherited_color or "auto"
            for name in {self._schema.name(setting) for setting in given} - {"w14:textFill"}:
                if name in self._schema.children[change.style]:
                    self._put(properties, name, val=off.get(name, "0"))

    def _put(self, properties: Element, name: str, **attributes: str | None) -> None:
        child = self._schema.put(properties, name)
        for key, text in attributes.items():
            if text:
                child.set(self._w + key, text)


def _enforced_protection(settings: Element | None) -> Element | None:
    protection = find(settings, "documentProtection")
    return protection if flag(attribute(protection, "enforcement")) else None


def _restrictions(settings: Element | None) -> Iterator[Notice]:
    protection = _enforced_protection(settings)
    if cause := _RESTRICTIONS.get(attribute(protection, "edit") or ""):
        yield restriction_notice(cause)
    elif flag(attribute(protection, "formatting")):
        yield restriction_notice("it limits formatting to styles")
    if find(settings, "writeProtection") is not None:
        yield restriction_notice("it opens read-only, or has a password to modify")
