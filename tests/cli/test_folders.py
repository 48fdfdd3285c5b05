import json
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from emphasize.engine.pipelines import folders
from tests.command_line import COMMAND, run
from tests.readers import newly_bold
from tests.samples import WRITERS, write_sample


def tree(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def course(here):
    for suffix in WRITERS:
        write_sample(here / "course" / "week 1" / f"notes{suffix}")
    return Path("course")


def test_a_folder_is_mirrored_and_one_bad_file_fails_alone(course):
    for name in ("bad.pptx", "~$lock.pptx", "old.emphasized.pptx", ".hidden.md", "a.pdf", "a.png"):
        (course / name).write_bytes(b"\0junk")
    before = tree(course)
    outcome = run("apply", course, "-o", "out")
    assert outcome.code == 1
    assert [line.split()[0] for line in outcome.err.splitlines()] == [
        "Skipped:",
        str(course / "bad.pptx"),
        "Files",
    ]
    assert set(tree("out")) == {f"week 1/notes{s.replace('.txt', '.txt.md')}" for s in WRITERS}
    assert tree(course) == before


def test_jobs_give_the_same_files(course):
    assert (
        run("apply", course, "-o", "one").code
        == run("apply", course, "-o", "two", "-j", 2).code
        == 0
    )
    assert tree("one") == tree("two")


@pytest.mark.parametrize("options", [(), ("-o", "course/out"), ("--in-place",)])
def test_running_twice_changes_nothing_more(course, options):
    run("apply", course, *options)
    once = tree(course)
    assert run("apply", course, *options).code == 0
    assert tree(course) == once


def test_two_files_never_share_an_output(here):
    sources = [write_sample(here / folder / "a.md") for folder in "xy"]
    outcome = run("apply", *sources, "-o", "out")
    assert outcome.code == 1
    assert "would overwrite" in outcome.err


@pytest.mark.parametrize(("platform", "code"), [("win32", 1), ("darwin", 1), ("linux", 0)])
def test_outputs_that_differ_only_in_case_collide_where_case_is_ignored(
    platform, code, monkeypatch
):
    monkeypatch.setattr(folders, "sys", SimpleNamespace(platform=platform))
    listing = folders.list_files([Path("x/Notes.md"), Path("y/notes.md")], "out", in_place=False)
    assert (len(listing.faults), len(listing.outputs)) == (code, 2 - code)


def test_a_folder_with_nothing_to_read_says_what_it_holds(here):
    (here / "empty").mkdir()
    assert "empty holds no files" in run("apply", "empty").err
    for name in ("a.png", "b.png", "c.xlsx", "d.emphasized.md"):
        (here / "empty" / name).write_text("x")
    assert "only 2 .png files, 1 .xlsx file and 1 earlier output" in run("apply", "empty").err


def test_the_nearest_settings_file_applies_and_flags_win(course):
    (course / "emphasize.toml").write_text('style = "italic"\namount = 0\nalways = ["restore"]')
    source, output = course / "week 1/notes.md", course / "week 1/notes.emphasized.md"
    for options, expected in (((), b"*restore*"), (("--style", "bold"), b"**restore**")):
        run("apply", source, *options)
        assert output.read_bytes() == source.read_bytes().replace(b"restore", expected)
    (course / "emphasize.toml").write_text("amuont = 0.1")
    run("apply", source).fails(2, "emphasize.toml", "amuont")


def test_a_file_in_another_language_is_reported(here):
    write_sample(here / "a.md", [("Daten", "Die Sicherung der Daten ist nicht immer einfach")])
    (entry,) = run("apply", "a.md", "--json").json()["files"]
    assert (entry["phrases"], entry["skipped"][0]["reason"]) == ([], "it isn't English")


def test_an_edited_plan_is_applied_until_its_file_changes(here):
    source = write_sample(here / "a.pptx")
    plan = run("apply", "a.pptx", "--dry-run", "--json").json()
    assert list(tree(here)) == ["a.pptx"]
    kept = plan["files"][0]["phrases"][0]
    plan["files"][0]["phrases"] = [kept, {"place": "slide 2", "text": "every month"}]
    Path("plan.json").write_text(json.dumps(plan))
    assert run("apply", "--plan", "plan.json", "-o", "b.pptx").code == 0
    added = newly_bold(".pptx", source.read_bytes(), Path("b.pptx").read_bytes())
    assert added == kept["text"].replace(" ", "") + "everymonth"
    write_sample(source, [("Other", "text")])
    run("apply", "--plan", "plan.json").fails(1, "has changed")
    Path("plan.json").write_text("[]")
    run("apply", "--plan", "plan.json").fails(1, "not a plan")


def test_a_full_disk_harms_nothing(here):
    resource = pytest.importorskip("resource", reason="Windows has no limit on a file's size")
    write_sample(here / "a.pptx")
    before = tree(here)
    process = subprocess.run(
        [*COMMAND, "apply", "a.pptx", "--in-place"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)),
        capture_output=True,
        text=True,
    )
    assert (process.returncode, tree(here)) == (1, before)
    assert "can't be written" in process.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has files without names")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_being_stopped_while_writing_leaves_nothing(stop, here):
    write_sample(here / "a.pptx")
    before = tree(here)
    program = f"""
import os
from emphasize.cli import main
from emphasize.formats.office.package import Package
Package._copy_member = lambda *_: os.kill(os.getpid(), {signal.Signals[stop].value})
main()"""
    command = [sys.executable, "-c", program, "apply", "a.pptx", "--in-place"]
    process = subprocess.run(command, capture_output=True, text=True)
    assert process.returncode in (130, -signal.SIGKILL)
    assert (tree(here), process.stderr) == (before, "")
