"""From the paths that a user names to files and the places for their results."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from emphasize.base.atomic import is_same_file
from emphasize.base.errors import UsageError, first_line
from emphasize.engine.editing.outputs import OUTPUT_INFIX, output_path
from emphasize.formats.registry import CONVERSIONS, SUFFIXES, output_suffix


@dataclass
class Listing:
    outputs: dict[Path, Path] = field(default_factory=dict)  # by source
    unsupported: list[str] = field(default_factory=list)  # how to convert each
    faults: dict[Path, str] = field(default_factory=dict)


def list_files(paths: Sequence[Path], output: str | None, in_place: bool) -> Listing:
    """`output` is a file for one file, else a folder that mirrors the input."""
    if output and in_place:
        raise UsageError("--in-place and --output contradict each other; give one of them.")
    listing = Listing()
    root = Path(output) if output else None
    names_folder = output and (os.path.isdir(output) or output.endswith(("/", os.sep)))
    if root and len(paths) == 1 and not os.path.isdir(paths[0]) and not names_folder:
        listing.outputs[paths[0]] = output_path(paths[0], root)
        return listing
    if root and root.is_file():
        raise UsageError(f"{root} is a file; for a folder or several files, name a folder.")
    found: dict[str, tuple[Path, Path]] = {}  # by real path, so that no file is done twice
    for path in paths:
        if root and is_same_file(path if os.path.isdir(path) else path.parent, root):
            raise UsageError(f"{root} holds the input; name another folder, or give --in-place.")
        inside = Path(path.resolve().name if len(paths) > 1 else "")
        files = _walk(path, root, listing) if os.path.isdir(path) else [path]
        for file in files:
            relative = Path(file.name) if file == path else inside / file.relative_to(path)
            found.setdefault(os.path.realpath(file), (file, relative))
    taken = set(found)
    # Plain text goes last, so that notes.md keeps its name beside notes.txt.
    for file, relative in sorted(found.values(), key=lambda pair: _is_renamed(pair[0])):
        target = (
            root / relative.with_suffix(output_suffix(file))
            if root
            else output_path(file, None, in_place)
        )
        if _is_renamed(file) and os.path.realpath(target) in taken:
            target = target.with_name(file.name + target.name.removeprefix(file.stem))
        if target != file and os.path.realpath(target) in taken:
            listing.faults[file] = (
                f"{file} would overwrite {target}, which this run uses; rename one."
            )
        else:
            taken.add(os.path.realpath(target))
            listing.outputs[file] = target
    listing.outputs = dict(sorted(listing.outputs.items()))
    return listing


def _is_renamed(file: Path) -> bool:
    return output_suffix(file) != file.suffix


def _walk(folder: Path, output: Path | None, listing: Listing) -> Iterator[Path]:
    def note(error: OSError) -> None:
        cause = f"can't be listed ({first_line(error)}); check its permissions."
        listing.faults[Path(error.filename)] = f"{error.filename} {cause}"

    for parent, folders, names in os.walk(folder, onerror=note):
        folders[:] = sorted(
            name
            for name in folders
            if not _is_ignored(name) and not (output and is_same_file(Path(parent, name), output))
        )
        for path in (Path(parent, name) for name in sorted(names) if not _is_ignored(name)):
            if (suffix := path.suffix.lower()) in SUFFIXES:
                yield path
            elif suffix in CONVERSIONS:
                listing.unsupported.append(f"{path} {CONVERSIONS[suffix]}.")


def _is_ignored(name: str) -> bool:
    """Hidden files, lock files, earlier outputs, and other programs' stores."""
    is_output = Path(name).stem.endswith(OUTPUT_INFIX)
    return is_output or name.startswith((".", "~$")) or name in ("__MACOSX", "node_modules")
