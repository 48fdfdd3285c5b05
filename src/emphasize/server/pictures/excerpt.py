"""A copy of a deck that is quick and safe to draw: a few slides, with no macro or outside link."""

import re
import zipfile
from collections.abc import Collection
from pathlib import Path

from lxml import etree

from emphasize.formats.office.package import Package
from emphasize.formats.office.xml import Element

POWERPOINT_SUFFIXES = (".pptx", ".pptm", ".ppsx", ".ppsm", ".potx", ".potm")
DECK_SUFFIXES = (*POWERPOINT_SUFFIXES, ".odp", ".otp")

# Macros, embedded documents, sound and video. An embedded object still shows its stored picture.
_ACTIVE_PART = re.compile(
    r"(^|/)(basic|scripts|activex|embeddings)/|vbaproject|\.(mp[34]|m4[av]|mov|wm[av]|avi|wav)$",
    re.IGNORECASE,
)
_ODF_PART = re.compile(r"(^|/)(content|styles)\.xml$", re.IGNORECASE)
_OUTSIDE = re.compile(r"^\s*([/\\]|[a-z][a-z0-9+.-]*:)|\.\.", re.IGNORECASE)
_HREF = "{http://www.w3.org/1999/xlink}href"


def write_excerpt(deck: Path, name: str, slides: Collection[int], excerpt: Path) -> None:
    """Other slides are emptied and not removed, so that each keeps its number."""
    with Package(deck, name, allow_signed=True) as package:
        with zipfile.ZipFile(deck) as archive:
            members = archive.namelist()
        edit = _edit_powerpoint if deck.suffix.lower() in POWERPOINT_SUFFIXES else _edit_odf
        replaced = {
            package.name_of(root): etree.tostring(root, encoding="UTF-8", xml_declaration=True)
            for root in edit(package, members, slides)
        }
    replaced |= {member.lower(): b"" for member in members if _ACTIVE_PART.search(member)}
    with excerpt.open("w+b") as output:
        package.write(output, replaced)


def _edit_powerpoint(package: Package, members: list[str], slides: Collection[int]) -> set[Element]:
    edited = set()
    main = package.related("", "officeDocument")
    links = package.relationships(main)
    for number, entry in enumerate(_all(package.part(main), "{*}sldIdLst/{*}sldId"), 1):
        link = next((value for key, value in entry.items() if key.endswith("}id")), "")
        slide = package.part(links[link][1]) if link in links and number not in slides else None
        if slide is not None:
            del slide[1:]
            for shapes in _all(slide, "{*}cSld/{*}spTree"):
                del shapes[2:]  # the first two describe the tree itself
            edited.add(slide)
    for member in members:
        relationships = package.part(member) if member.lower().endswith(".rels") else None
        for each in _all(relationships, "*"):
            is_outside = each.get("TargetMode", "Internal") != "Internal"
            if is_outside and relationships is not None:
                if each.get("Type", "").endswith("/hyperlink"):
                    each.set("Target", "about:blank")  # so that its text still looks like a link
                else:
                    relationships.remove(each)
                edited.add(relationships)
    return edited


def _edit_odf(package: Package, members: list[str], slides: Collection[int]) -> set[Element]:
    pages = _all(package.part("content.xml"), "{*}body/{*}presentation/{*}page")
    for number, page in enumerate(pages, 1):
        if number not in slides:
            del page[:]
    parts = (package.part(member) for member in members if _ODF_PART.search(member))
    roots = {root for root in parts if root is not None}
    for root in roots:
        etree.strip_elements(root, "{*}scripts", "{*}event-listeners", with_tail=False)
        for element in root.iter("*"):
            if _OUTSIDE.search(element.get(_HREF, "")):
                is_hyperlink = etree.QName(element).localname == "a"
                element.set(_HREF, "about:blank" if is_hyperlink else "")
    return roots


def _all(root: Element | None, path: str) -> list[Element]:
    return [] if root is None else root.findall(path)
