"""Every example in the manual's pages on the command line and the library runs."""

import re
import shlex
import shutil
from itertools import groupby
from pathlib import Path

import pytest

from tests.command_line import run
from tests.shared import ROOT


def examples(page, language):
    text = (ROOT / "docs" / page).read_text("utf-8")
    blocks = re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    # The cluster's example starts servers; tests/engine/test_pipelines.py runs its like.
    return [pytest.param(b, id=b[:40]) for b in blocks if not b.startswith("dask")]


@pytest.fixture(autouse=True)
def checkout(here):
    (here / "examples").mkdir()
    for name in ("talk.pptx", "speech.json"):
        shutil.copy(ROOT / "examples" / name, "examples")


def run_line(line):
    """As a shell would, with `echo`, pipes and `>`, but in this process."""
    words, piped = shlex.split(line, comments=True), b""
    words, target = (words[:-2], words[-1]) if ">" in words else (words, None)
    for is_pipe, (program, *arguments) in groupby(words, lambda word: word == "|"):
        if program == "echo":
            piped = " ".join(arguments).encode() + b"\n"
        elif not is_pipe:
            assert program == "emphasize"
            outcome = run(*arguments, stdin=piped)
            assert outcome.code == ("# exits with 1" in line), outcome
            piped = outcome.out.encode(errors="surrogateescape")
    if target:
        Path(target).write_bytes(piped)
    if printed := re.search("# prints: (.*)", line):
        assert piped.decode().strip() == printed[1]


@pytest.mark.parametrize("example", examples("command-line.md", "sh"))
def test_a_command_line_example(example):
    for line in example.splitlines():
        run_line(line)


@pytest.mark.parametrize("example", examples("command-line.md", "toml"))
def test_a_settings_file_example(example):
    Path("emphasize.toml").write_text(example)
    assert run("apply", "examples/talk.pptx", "--dry-run").code == 0


@pytest.mark.parametrize("example", examples("library.md", "python"))
def test_a_library_example(example, capsys):
    if "spacy" in example:
        pytest.importorskip("spacy")
    exec(example, {})
    assert capsys.readouterr().out
