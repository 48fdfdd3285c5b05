"""A zip file of XML parts. Only the parts that are needed are unpacked; the rest is copied raw."""

import copy
import posixpath
import shutil
import struct
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO, Self
from urllib.parse import unquote

from lxml import etree

from emphasize.base import limits
from emphasize.base.errors import InputError, first_line
from emphasize.formats.office.xml import Element, children

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_SIGNATURES = ("_xmlsignatures/", "meta-inf/documentsignatures.xml")
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError)
_HAS_DATA_DESCRIPTOR = 0x08
_BYTES_A_DIRECTORY_ENTRY = 200  # generous


class Package:
    """Open it with `with` to read parts; `write` needs it no longer open."""

    def __init__(self, path: Path, name: str, allow_signed: bool) -> None:
        self.name = name
        self._path = path
        self._stamp = _stamp(path)
        self._roots: dict[str, Element] = {}
        self._names: dict[Element, str] = {}
        self._bytes_read = self._nodes_read = 0
        self._check_container()
        try:
            self._zip = zipfile.ZipFile(path)
        except _FAULTS as error:
            raise self.damaged("it is cut off, or isn't the kind of file its name says") from error
        self._members = {info.filename.lower(): info for info in self._zip.infolist()}
        self._allow_signed = allow_signed

    def __enter__(self) -> Self:
        try:
            self._check_members()
        except InputError:
            self._zip.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._zip.close()

    def damaged(self, cause: str) -> InputError:
        return InputError(f"{self.name} can't be read ({cause}); open it and save it again.")

    def part(self, name: str | None) -> Element | None:
        """A part's root, or None if there is no such part."""
        if name is None or (key := name.lower()) not in self._members:
            return None
        if key not in self._roots:
            self._roots[key] = self._parse(self._unpack(self._members[key]), name)
            self._names[self._roots[key]] = key
        return self._roots[key]

    def name_of(self, root: Element) -> str:
        return self._names[root]

    def relationships(self, source: str | None) -> dict[str, tuple[str, str]]:
        """By id, the kind and the part of each. The package's own have the source ""."""
        if source is None:
            return {}
        folder, base = posixpath.split(source)
        found = {}
        for link in children(
            self.part(posixpath.join(folder, "_rels", f"{base}.rels")), "Relationship"
        ):
            target = posixpath.normpath(posixpath.join("/", folder, link.get("Target", "")))[1:]
            part = target if target.lower() in self._members else unquote(target)
            found[link.get("Id", "")] = (link.get("Type", "").rpartition("/")[2], part)
        return found

    def related(self, source: str | None, kind: str) -> str | None:
        return next(
            (part for is_a, part in self.relationships(source).values() if is_a == kind), None
        )

    def write(self, output: BinaryIO, replaced: Mapping[str, bytes]) -> None:
        if _stamp(self._path) != self._stamp:
            raise InputError(f"{self.name} changed while it was being read; run again.")
        by_member = {self._members[name.lower()]: content for name, content in replaced.items()}
        with self._path.open("rb") as original:
            if not replaced:
                shutil.copyfileobj(original, output)
                return
            with zipfile.ZipFile(output, "w") as archive:
                archive.comment = self._zip.comment
                for info in self._zip.infolist():
                    if info in by_member:
                        archive.writestr(_fresh(info), by_member[info])
                    else:
                        self._copy_member(original, info, archive, output)

    def _copy_member(
        self, original: BinaryIO, info: zipfile.ZipInfo, archive: zipfile.ZipFile, output: BinaryIO
    ) -> None:
        """Stream a member without unpacking it, for which zipfile has no method."""
        original.seek(max(0, info.header_offset))
        header = original.read(30)
        if len(header) < 30 or not header.startswith(b"PK\3\4"):
            raise self.damaged(f"{info.filename} is missing from it")
        original.seek(sum(struct.unpack("<HH", header[26:])), 1)
        entry = _fresh(info)
        entry.header_offset = output.tell()
        output.write(entry.FileHeader())
        left = info.compress_size
        while chunk := original.read(min(left, 1 << 20)):
            output.write(chunk)
            left -= len(chunk)
        if left:
            raise self.damaged(f"{info.filename} is cut off")
        archive.filelist.append(entry)
        archive.start_dir = output.tell()

    def _check_container(self) -> None:
        with self._path.open("rb") as file:
            if file.read(4) == _COMPOUND_FILE:
                raise InputError(
                    f"{self.name} is password-protected or an old .ppt or .doc file; "
                    "open it and save it as .pptx or .docx without a password."
                )
            # zipfile would read a directory of any size into memory.
            file.seek(max(0, self._stamp[0] - (1 << 17)))
            _, found, record = file.read().rpartition(b"PK\5\6")
        if found and len(record) >= 12:
            count, size = struct.unpack("<HI", record[6:12])
            count = max(count, size // _BYTES_A_DIRECTORY_ENTRY)
            limits.enforce(count, limits.PACKAGE_MEMBERS, self.name, "parts")

    def _check_members(self) -> None:
        if sum(info.compress_size for info in self._zip.infolist()) > self._stamp[0]:
            raise self.damaged("its parts are larger than the file")
        if not self._allow_signed and any(name.startswith(_SIGNATURES) for name in self._members):
            raise InputError(
                f"{self.name} is signed, and any edit breaks the signature; "
                "give --allow-signed to edit it anyway."
            )

    def _unpack(self, info: zipfile.ZipInfo) -> bytes:
        if info.flag_bits & 1:
            raise password_error(self.name)
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self.damaged(f"{info.filename} is packed in a way that Office doesn't use")
        self._bytes_read += info.file_size
        limits.enforce(self._bytes_read, limits.XML_BYTES, self.name, "bytes of unpacked XML")
        try:
            with self._zip.open(info) as member:
                content = member.read(info.file_size + 1)
        except _FAULTS as error:
            raise self.damaged(f"{info.filename} is damaged") from error
        self._nodes_read += content.count(b"<") - content.count(b"</") + content.count(b"=")
        limits.enforce(self._nodes_read, limits.XML_NODES, self.name, "XML tags and attributes")
        return content

    def _parse(self, content: bytes, part: str) -> Element:
        try:
            root = parse_xml(content)
        except etree.XMLSyntaxError as error:
            if "depth" in str(error):
                limits.enforce(limits.NESTING + 1, limits.NESTING, self.name, "nested elements")
            raise self.damaged(f"{part} is not valid XML: {first_line(error)}") from error
        if root.getroottree().docinfo.doctype:
            raise self.damaged(f"{part} has a DOCTYPE, whose entities are never expanded")
        return root


def parse_xml(content: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
    root = etree.fromstring(content, parser)
    # lxml overlooks an error that a mere warning follows.
    for fault in parser.error_log.filter_from_errors():
        raise etree.XMLSyntaxError(fault.message, fault.type, fault.line, fault.column)
    return root


def password_error(name: str) -> InputError:
    return InputError(f"{name} is password-protected; open it and save it without a password.")


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def _fresh(info: zipfile.ZipInfo) -> zipfile.ZipInfo:
    """A copy for a new archive, whose header holds its sizes."""
    entry = copy.copy(info)
    entry.flag_bits &= ~_HAS_DATA_DESCRIPTOR
    entry.extra = b""
    return entry
