"""`undo` and `clear`."""

from functools import partial
from typing import Annotated

from typer import Option

from emphasize.base.types import Style
from emphasize.cli import options
from emphasize.cli.settings import Given, options_named, with_settings


@with_settings(options_named("slides", "history"))
def undo(
    given: Given,
    paths: options.SomePaths,
    output: options.Output = None,
    in_place: options.InPlace = False,
    dry_run: options.DryRun = False,
    as_json: options.Json = False,
    jobs: options.Jobs = 1,
    format: options.Format = None,
    encoding: options.Encoding = None,
    allow_signed: options.AllowSigned = False,
) -> None:
    """Take back the marks that emphasize made, and no one else's."""
    from emphasize.cli.files.editing import Call, edit_files
    from emphasize.cli.files.inputs import Inputs
    from emphasize.engine.editing import removal

    inputs = Inputs(paths, format, encoding, allow_signed)
    # Earlier outputs hold the marks, unless this very call is about to replace them.
    with_outputs = in_place or bool(output)
    call = Call(inputs, output, in_place, dry_run, as_json, jobs, with_outputs=with_outputs)
    edit_files(removal.undo, given, call)


@with_settings(options_named("titles", "slides", "history"))
def clear(
    given: Given,
    paths: options.SomePaths,
    style: Annotated[Style | None, Option(help="Remove only this style.")] = None,
    output: options.Output = None,
    in_place: options.InPlace = False,
    dry_run: options.DryRun = False,
    as_json: options.Json = False,
    jobs: options.Jobs = 1,
    format: options.Format = None,
    encoding: options.Encoding = None,
    allow_signed: options.AllowSigned = False,
) -> None:
    """Remove the emphasis inside running text, whoever made it."""
    from emphasize.cli.files.editing import Call, edit_files
    from emphasize.cli.files.inputs import Inputs
    from emphasize.engine.editing import removal

    inputs = Inputs(paths, format, encoding, allow_signed)
    call = Call(inputs, output, in_place, dry_run, as_json, jobs)
    edit_files(partial(removal.clear, style=style), given, call)
