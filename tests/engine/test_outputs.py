"""Writing a result loses no one's work."""

import os
import re
import stat
import sys
from pathlib import Path

import pytest

from emphasize import EmphasizeError, Emphasizer
from emphasize.base.types import Span
from emphasize.engine.editing.apply import Choice, apply
from emphasize.engine.editing.source import Source
from emphasize.engine.settings import Settings
from tests.command_line import run
from tests.samples import write_sample

pytestmark = pytest.mark.usefixtures("here")

MARK = ("--amount", "0", "--always", "restore")


@pytest.mark.parametrize("name", ["a.md", "a.srt", "a.html"])
def test_a_save_during_an_in_place_run_is_not_overwritten(name):
    path = write_sample(Path(name))
    saved, before = path.read_bytes().replace(b"teams", b"firms"), path.stat()

    def choose_while_the_user_saves(passages):
        path.write_bytes(saved)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))  # as on a coarse clock
        found = (re.finditer("restore", each.text) for each in passages)
        return Choice([[Span(*match.span()) for match in row] for row in found])

    with pytest.raises(EmphasizeError, match="changed while"):
        apply(Source(path, name), path, Settings(), choose_while_the_user_saves)
    assert (os.listdir(), path.read_bytes()) == ([name], saved)


def test_parting_a_hard_link_is_said():
    os.link(write_sample(Path("a.md")), "other.md")
    assert "hard link" in run("apply", "a.md", "--in-place", *MARK).err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
@pytest.mark.parametrize(
    "call",
    [
        ("apply", "a.md", "-o"),
        ("clear", "a.md", "-o"),
        ("labels", "a.md", "-o"),
        ("show", "a.md", "--html"),
        ("batch", "a.jsonl", "-o"),
    ],
)
def test_what_is_made_from_a_private_file_is_private(call):
    Path("a.md").write_text("Always **test** the restore")
    Path("a.jsonl").write_text('{"text": "Test the restore"}')
    Path(call[1]).chmod(0o600)
    run(*call, "out")
    assert stat.S_IMODE(Path("out").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("source", "output", "warns"),
    [("a.srt", "x.docx", True), ("a.txt", "x.md", False), ("a.html", "x.HTM", False)],
)
def test_an_output_named_as_another_format_gets_a_warning(source, output, warns):
    outcome = run("apply", write_sample(Path(source)), "-o", output, *MARK)
    assert (outcome.code, "despite its name" in outcome.err) == (0, warns)


@pytest.mark.parametrize(
    ("output", "options"),
    [("a.emphasized", ()), ("a.emphasized", ("--no-history",)), ("out", ("-o", "out.md"))],
)
def test_an_earlier_output_is_kept_only_if_it_was_edited(output, options):
    write_sample(Path("a.md"))
    path = Path(f"{output}.md")
    run("apply", "a.md", *options, *MARK)
    assert run("apply", "a.md", *options, *MARK, "--style", "italic").err == ""
    for number in (1, 2):
        path.write_bytes(edited := path.read_bytes() + b"\nMy own line %d\n" % number)
        assert f"kept as {output}.edited-{number}.md" in run("apply", "a.md", *options, *MARK).err
        assert Path(f"{output}.edited-{number}.md").read_bytes() == edited
        assert b"My own" not in path.read_bytes()
    assert len(os.listdir()) == 4


def test_kept_outputs_are_no_inputs():
    write_sample(Path("a.emphasized.edited-1.md"))
    assert "1 earlier output" in run("apply", ".").err


def test_an_output_that_only_its_source_has_outdated_is_replaced():
    emphasizer, source = Emphasizer(amount=0, always="restore"), write_sample(Path("a.md"))
    os.utime(emphasizer.apply(source).output, (0, 0))
    source.write_text("Test the restore")
    assert (emphasizer.apply(source).skipped, len(os.listdir())) == ((), 2)
