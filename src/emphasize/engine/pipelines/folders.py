"""From the paths that a user names to files and the places for their results."""

import os
import sys
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from emphasize.base.atomic import is_same_file
from emphasize.base.errors import UsageError, first_line
from emphasize.engine.editing.outputs import is_output_name, output_path
from emphasize.engine.wording import counted, shortened
from emphasize.formats.beamer import is_other_latex
from emphasize.formats.registry import CONVERSIONS, SUFFIXES, output_suffix
from emphasize.formats.transcripts.words import NO_WORD_TIMES, Content, content_of


@dataclass
class Listing:
    outputs: dict[Path, Path] = field(default_factory=dict)  # by source
    unsupported: list[str] = field(default_factory=list)  # how to convert each
    faults: dict[Path, str] = field(default_factory=dict)
    empty_folders: list[str] = field(default_factory=list)  # what each holds instead


def list_files(
    paths: Sequence[Path], output: str | None, in_place: bool, *, with_outputs: bool = False
) -> Listing:
    """`output` is a file for one file, else a folder that mirrors the input.

    A folder's earlier outputs are passed over, unless `with_outputs`.
    """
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
        files = _walk(path, root, listing, with_outputs) if os.path.isdir(path) else [path]
        for file in files:
            relative = Path(file.name) if file == path else inside / file.relative_to(path)
            found.setdefault(os.path.realpath(file), (file, relative))
    taken = set(map(_identity, found))
    # Plain text goes last, so that notes.md keeps its name beside notes.txt.
    for file, relative in sorted(found.values(), key=lambda pair: _is_renamed(pair[0])):
        target = (
            root / relative.with_suffix(output_suffix(file))
            if root
            else output_path(file, None, in_place)
        )
        if _is_renamed(file) and _identity(target) in taken:
            target = target.with_name(file.name + target.name.removeprefix(file.stem))
        if target != file and _identity(target) in taken:
            listing.faults[file] = (
                f"{file} would overwrite {target}, which this run uses; rename one."
            )
        else:
            taken.add(_identity(target))
            listing.outputs[file] = target
    listing.outputs = dict(sorted(listing.outputs.items()))
    return listing


def list_sources(paths: Sequence[Path]) -> Listing:
    """For a command that only reads, and so has no outputs to collide."""
    listing = Listing()
    found: dict[str, Path] = {}
    for path in paths:
        for file in _walk(path, None, listing, False) if os.path.isdir(path) else [path]:
            found.setdefault(os.path.realpath(file), file)
    listing.outputs = {file: file for file in found.values()}
    return listing


def _is_renamed(file: Path) -> bool:
    return output_suffix(file) != file.suffix


def _identity(path: Path | str) -> str:
    """The same for two paths that would name one file, which need not exist yet."""
    real = os.path.realpath(path)
    if sys.platform in ("win32", "darwin"):
        return unicodedata.normalize("NFC", real).casefold()
    return real


def _walk(folder: Path, output: Path | None, listing: Listing, with_outputs: bool) -> list[Path]:
    def note(error: OSError) -> None:
        cause = f"can't be listed ({first_line(error)}); check its permissions."
        listing.faults[Path(error.filename)] = f"{error.filename} {cause}"

    files: list[Path] = []
    others: Counter[str] = Counter()
    for parent, folders, names in os.walk(folder, onerror=note):
        entered = [
            name
            for name in sorted(folders)
            if not _is_hidden(name)
            and not is_output_name(name)
            and not (output and is_same_file(Path(parent, name), output))
        ]
        others["hidden or output folder"] += len(folders) - len(entered)
        folders[:] = entered
        for path in (Path(parent, name) for name in sorted(names)):
            suffix = path.suffix.lower()
            if _is_hidden(path.name):
                others["hidden file"] += 1
            elif is_output_name(path.name) and not with_outputs:
                others["earlier output"] += 1
            elif suffix == ".tex" and is_other_latex(path):
                others["frameless .tex file"] += 1
            elif suffix == ".json" and (content := content_of(path)) != Content.TIMED_WORDS:
                others["untimed .json file"] += 1
                if content == Content.SEGMENTS_ONLY:
                    listing.unsupported.append(f"{path} {NO_WORD_TIMES}.")
            elif suffix in SUFFIXES:
                files.append(path)
            else:
                others[f"{suffix or 'extensionless'} file"] += 1
                if suffix in CONVERSIONS:
                    listing.unsupported.append(f"{path} {CONVERSIONS[suffix]}.")
    if not files and folder not in listing.faults:
        listing.empty_folders.append(_describe_contents(folder, +others))
    return files


def _describe_contents(folder: Path, counts: Counter[str]) -> str:
    if not counts:
        return f"{folder} holds no files."
    kinds = [counted(count, kind) for kind, count in counts.most_common()]
    return (
        f"{folder} holds nothing that can be read, only {shortened(kinds)}; "
        f"give files that end in {' '.join(SUFFIXES)}."
    )


def _is_hidden(name: str) -> bool:
    """Hidden files, lock files, and other programs' stores."""
    return name.startswith((".", "~$")) or name in ("__MACOSX", "node_modules")
