"""`audit` and `labels`, which only read."""

import json
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from typer import Exit, Option

from emphasize.base.errors import InputError
from emphasize.base.records import record_line
from emphasize.cli import options
from emphasize.cli.output import say, say_json, warn
from emphasize.cli.settings import Given, options_named, with_settings
from emphasize.engine.settings import Settings
from emphasize.engine.wording import counted

if TYPE_CHECKING:
    from emphasize.cli.files.inputs import Inputs
    from emphasize.engine.editing.source import Source
    from emphasize.engine.pipelines.jobs import Failure

AUDIT_FORMAT = 1
_Result = TypeVar("_Result")


@with_settings(options_named("slides"))
def audit(
    given: Given,
    paths: options.SomePaths,
    as_json: options.Json = False,
    format: options.Format = None,
    encoding: options.Encoding = None,
) -> None:
    """List slides with too much emphasis, or with a style unlike the rest; exit with 1 if any."""
    from emphasize.cli.files.inputs import Inputs
    from emphasize.engine.audit import audit
    from emphasize.engine.pipelines.jobs import Failure

    entries: list[dict[str, Any]] = []
    for path, findings in _read_each(Inputs(paths, format, encoding), given, audit):
        if isinstance(findings, Failure):
            entries.append(findings.to_dict())
            continue
        entries.append({"source": str(path), "findings": [each.to_dict() for each in findings]})
        if not as_json:
            say(f"{path}: {counted(len(findings), 'finding') if findings else 'no findings'}")
            for finding in findings:
                say(f"  {finding.place}: {finding.reason}")
    if as_json:
        say_json({"format": AUDIT_FORMAT, "files": entries}, indent=2)
    if any(entry.get("findings") or "error" in entry for entry in entries):
        raise Exit(1)


@with_settings(options_named("slides"))
def labels(
    given: Given,
    paths: options.SomePaths,
    output: Annotated[Path | None, Option("--output", "-o", show_default="stdout")] = None,
    plain: Annotated[bool, Option("--plain", help="Add the passages with no emphasis.")] = False,
    format: options.Format = None,
    encoding: options.Encoding = None,
) -> None:
    """Write the authors' own emphasis in these files as JSONL, to train or evaluate on."""
    from emphasize.cli.files.inputs import Inputs
    from emphasize.engine.labels import labels
    from emphasize.engine.pipelines.jobs import Failure

    lines: dict[str, bytes] = {}  # a slide that is repeated would count twice in training
    sources, failures = [], 0
    read = partial(labels, plain=plain)
    for path, records in _read_each(Inputs(paths, format, encoding), given, read):
        options.refuse_overwriting(path, output)
        if isinstance(records, Failure):
            failures += 1
            continue
        sources.append(path)
        for record in records:
            lines.setdefault(json.dumps([record["text"], record["spans"]]), record_line(record))
    if not lines and not failures:
        raise InputError(
            "These files have no emphasis of their authors' to learn from; add others."
        )
    if lines:
        with options.opened_output(output, sources) as stream:
            stream.writelines(lines.values())
        warn(f"{counted(len(lines), 'record')} from {counted(len(sources), 'file')}.")
    if failures:
        raise Exit(1)


def _read_each(
    inputs: "Inputs", given: Given, read: Callable[["Source", Settings], _Result]
) -> Iterator[tuple[Path, "_Result | Failure"]]:
    """Each file's result. A failure has been told already."""
    from emphasize.cli.files.inputs import announce
    from emphasize.engine.pipelines.folders import list_sources
    from emphasize.engine.pipelines.jobs import Failure, failing_alone

    listing, settings_at = list_sources(inputs.paths), cache(given.at)
    for failure in announce(listing):
        warn(failure.message)
        yield failure.source, failure
    for path in listing.outputs:
        with inputs.source(path) as source:
            result = failing_alone(path, partial(read, source, settings_at(path.parent)))
        if isinstance(result, Failure):
            warn(result.message)
        yield path, result
