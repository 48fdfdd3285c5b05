"""A zip file of XML parts. Only the parts that are needed are unpacked; the rest is copied raw."""

import posixpath
import shutil
import struct
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import BinaryIO, Self
from urllib.parse import unquote

from lxml import etree

from emphasize.base import limits
from emphasize.base.errors import InputError, first_line
from emphasize.formats.office.xml import Element, children, parse_xml

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_SIGNATURES = ("_xmlsignatures/", "meta-inf/documentsignatures.xml", "meta-inf/xadessignatures")
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError)
_SIGNATURE_ORIGIN = "/digital-signature/origin"  # ends the type of a relationship
_HAS_DATA_DESCRIPTOR, _HAS_UTF8_NAME = 0x08, 0x800
_UNICODE_PATH = 0x7075  # an extra field that spells a name again in UTF-8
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
        self._members = {_part_name(info): info for info in self._zip.infolist()}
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

    def optional_part(self, name: str | None) -> Element | None:
        """As `part`, for one that the text doesn't depend on: None if it is damaged too."""
        try:
            return self.part(name)
        except InputError:
            return None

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
                        archive.writestr(_CopiedEntry(info), by_member[info])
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
        entry = _CopiedEntry(info)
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
            before, found, record = file.read().rpartition(b"PK\5\6")
        if found and len(record) >= 12:
            count, size = struct.unpack("<HI", record[6:12])
            # With zip64, the true numbers stand in a record of 56 bytes before a locator of 20.
            if before[-76:-72] == b"PK\6\6" and before[-20:-16] == b"PK\6\7":
                count, size = struct.unpack("<QQ", before[-44:-28])
            count = max(count, size // _BYTES_A_DIRECTORY_ENTRY)
            limits.enforce(count, limits.PACKAGE_MEMBERS, self.name, "parts")

    def _check_members(self) -> None:
        if sum(info.compress_size for info in self._zip.infolist()) > self._stamp[0]:
            raise self.damaged("its parts are larger than the file")
        if not self._allow_signed and self._is_signed():
            raise InputError(
                f"{self.name} is signed, and any edit breaks the signature; "
                "give --allow-signed to edit it anyway."
            )

    def _is_signed(self) -> bool:
        links = children(self.part("_rels/.rels"), "Relationship")
        has_origin = any(link.get("Type", "").endswith(_SIGNATURE_ORIGIN) for link in links)
        return has_origin or any(name.startswith(_SIGNATURES) for name in self._members)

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


def password_error(name: str) -> InputError:
    return InputError(f"{name} is password-protected; open it and save it without a password.")


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


class _CopiedEntry(zipfile.ZipInfo):
    """An entry for a new archive, whose header holds its sizes and whose name keeps its bytes."""

    def __init__(self, original: zipfile.ZipInfo) -> None:
        for slot in zipfile.ZipInfo.__slots__:
            if hasattr(original, slot):
                setattr(self, slot, getattr(original, slot))
        self.flag_bits &= ~_HAS_DATA_DESCRIPTOR
        self.extra = b"".join(_extra_fields(original.extra, _UNICODE_PATH))
        self._name_bytes, self._name_flag = _name_bytes(original), self.flag_bits & _HAS_UTF8_NAME

    def _encodeFilenameFlags(self) -> tuple[bytes, int]:  # noqa: N802 (zipfile's name)
        return self._name_bytes, self.flag_bits | self._name_flag


def _name_bytes(info: zipfile.ZipInfo) -> bytes:
    return info.orig_filename.encode("utf-8" if info.flag_bits & _HAS_UTF8_NAME else "cp437")


def _part_name(info: zipfile.ZipInfo) -> str:
    """Many writers use UTF-8 without saying so, and some use backslashes."""
    return _name_bytes(info).decode(errors="surrogateescape").replace("\\", "/").lower()


def _extra_fields(extra: bytes, wanted: int) -> Iterator[bytes]:
    while len(extra) >= 4:
        kind, size = struct.unpack("<HH", extra[:4])
        if kind == wanted:
            yield extra[: 4 + size]
        extra = extra[4 + size :]
