"""Taking marks back, mostly in SubRip, whose files are the simplest to write out."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from emphasize.engine.history import store
from emphasize.formats.document import Look
from emphasize.formats.registry import open_document
from tests.command_line import run
from tests.samples import PACKAGED, WRITERS, write_sample

pytestmark = pytest.mark.usefixtures("here")

LINES = (
    "Keep three copies of your data.",
    "Test the restore every month.",
    "Never trust a single disk.",
)


def write(name, *lines):
    cues = (f"{n}\n00:0{n}:00,000 --> 00:0{n}:02,000\n{x}\n\n" for n, x in enumerate(lines, 1))
    Path(name).write_bytes("".join(cues).encode())


def read(name):
    return tuple(Path(name).read_text().splitlines()[2::4])


def edit(name, old, new):
    content = Path(name).read_bytes()
    assert old.encode() in content
    Path(name).write_bytes(content.replace(old.encode(), new.encode()))


def mark(name, terms, *options):
    outcome = run("apply", name, "--amount", 0, "--always", terms, *options or ["--in-place"])
    assert outcome.code == 0, outcome.err
    return outcome


def undo(name, *options):
    """The codes of the notes."""
    (report,) = run("undo", name, "--in-place", "--json", *options).json()["files"]
    return [notice["code"] for notice in report["skipped"]]


@pytest.mark.parametrize("style", ["bold", "italic", "underline", "color"])
def test_undo_gives_back_the_bytes_of_a_renamed_file(style):
    write("a.srt", "Keep three copies of <b>your</b> data.", *LINES[1:], "Stop.")
    mark("a.srt", "three copies,restore,stop", "--style", style)
    Path("a.emphasized.srt").rename("final.srt")
    assert read("final.srt") != read("a.srt")
    assert undo("final.srt") == []
    assert Path("final.srt").read_bytes() == Path("a.srt").read_bytes()


@pytest.mark.parametrize("suffix", [suffix for suffix in WRITERS if suffix != ".txt"])
def test_every_format_is_redone_in_another_style_and_undone(suffix):
    def emphasis_of(path):
        passages = open_document(path, Look()).passages
        return [(p.text[e.span.start : e.span.end], e.style) for p in passages for e in p.emphasis]

    source, final = write_sample(Path(f"a{suffix}")), Path(f"final{suffix}")
    mark(source, "restore,checksums", "-o", f"b{suffix}")
    Path(f"b{suffix}").rename(final)
    mark(final, "payment", "--redo", "--style", "italic", "--in-place")
    # A transcript only flags its words.
    assert emphasis_of(final) == [("payment", "bold" if suffix == ".json" else "italic")]
    assert undo(final) == []
    assert emphasis_of(final) == []
    assert suffix in PACKAGED or final.read_bytes() == source.read_bytes()


def test_marks_that_outweigh_their_lines_own_colour_are_still_ours():
    own = ('<font color="#00ff00">Keep three copies offline.</font>',)
    write("a.srt", *own)
    mark("a.srt", "three copies offline", "--style", "color", "--in-place")
    assert read("a.srt") != own
    assert json.loads(run("labels", "a.srt", "--plain").out)["spans"] == []
    run("clear", "a.srt", "-o", "cleared.srt")
    undo("a.srt")
    assert read("a.srt") == read("cleared.srt") == own


def test_a_changed_passage_is_left_alone_with_a_note():
    write("a.srt", *LINES)
    mark("a.srt", "copies,restore,disk")
    write("b.srt", "A new first line.", *read("a.srt"))
    edit("b.srt", "month", "week")
    edit("b.srt", "single ", "single  ")
    outcome = run("undo", "b.srt", "--in-place")
    assert read("b.srt")[1:] == (
        LINES[0],
        "Test the <b>restore</b> every week.",
        "Never trust a single  disk.",
    )
    assert "00:03:00: its text has changed" in outcome.out


def test_emphasis_that_the_author_adds_later_stays():
    write("a.srt", *LINES)
    mark("a.srt", "copies,restore,disk")
    edit("a.srt", "Keep", "<b>Keep</b>")
    edit("a.srt", "Test the <b>restore</b> every month.", "<b>Test the restore every month.</b>")
    edit("a.srt", "<b>disk</b>", "<i>disk</i>")
    undo("a.srt")
    assert read("a.srt") == (
        "<b>Keep</b> three copies of your data.",
        "<b>Test the restore every month.</b>",
        "Never trust a single <i>disk</i>.",
    )


def test_an_author_who_stresses_what_we_did_elsewhere_keeps_it():
    own = ("Keep three <b>copies</b> of your data.", *LINES[1:])
    write("a.srt", *LINES)
    write("b.srt", *own)
    mark("a.srt", "copies,restore,disk")
    assert undo("b.srt") == ["nothing_to_remove"]
    mark("b.srt", "restore,disk")
    assert read("a.srt") == read("b.srt")
    undo("b.srt")
    assert read("b.srt") == own


def test_a_phrase_that_is_undone_and_then_marked_by_its_author_stays():
    write("a.srt", *LINES)
    mark("a.srt", "copies")
    undo("a.srt")
    edit("a.srt", "copies", "<b>copies</b>")
    assert undo("a.srt") == ["nothing_to_remove"]


def test_a_marked_file_that_comes_back_from_a_backup_can_be_undone_again():
    write("a.srt", *LINES)
    mark("a.srt", "copies,disk")
    marked = read("a.srt")
    undo("a.srt")
    write("a.srt", *marked)
    undo("a.srt")
    assert read("a.srt") == LINES


def test_of_two_equal_passages_only_ours_loses_its_mark():
    own = ("Keep three <b>copies</b> of your data.", LINES[0])
    write("a.srt", *own)
    mark("a.srt", "copies")
    undo("a.srt")
    assert read("a.srt") == own


def test_a_copy_of_a_marked_passage_loses_its_mark_too():
    write("a.srt", *LINES)
    mark("a.srt", "copies")
    write("a.srt", *read("a.srt"), read("a.srt")[0])
    undo("a.srt")
    assert read("a.srt") == (*LINES, LINES[0])


def test_the_right_one_of_several_tries_is_taken_back():
    write("a.srt", *LINES)
    mark("a.srt", "keep,copies,disk", "-o", "many.srt")
    mark("a.srt", "copies,disk", "-o", "few.srt")
    write("renamed.srt", *read("many.srt"), "One more line.")
    undo("renamed.srt")
    assert read("renamed.srt")[:3] == LINES


STEPS = st.tuples(
    st.sampled_from(["apply", "redo", "undo", "rename"]),
    st.lists(st.sampled_from(["three", "copies", "restore", "month", "disk"]), min_size=1),
    st.sampled_from(["bold", "italic", "color"]),
    st.sampled_from(["1-3", "1", "2-"]),
)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(steps=st.lists(STEPS, max_size=4))
def test_any_round_of_second_thoughts_can_be_undone(steps, state):
    store.history_file().unlink(missing_ok=True)
    own = ("<b>Keep</b> three copies of your data.", *LINES[1:])
    write(name := Path("0.srt"), *own)
    for number, (step, terms, style, slides) in enumerate(steps, 1):
        options = ["--in-place", "--style", style, "--slides", slides]
        if step == "rename":
            name = name.replace(f"{number}.srt")
        elif step == "undo":
            undo(name, "--slides", slides)
        else:
            mark(name, ",".join(terms), *options, *["--redo"] * (step == "redo"))
    undo(name)
    assert read(name) == own


def test_redo_chooses_afresh_on_the_chosen_slides():
    write("a.srt", *LINES)
    mark("a.srt", "copies,restore,disk")
    options = ("--redo", "--slides", "2-3", "--style", "italic")
    plan = mark("a.srt", "month", *options, "--dry-run", "--json").out
    Path("plan.json").write_text(plan)
    assert run("apply", "--plan", "plan.json", "-o", "planned.srt").code == 0
    assert "2 phrases unmarked, 1 new phrase" in mark("a.srt", "month", *options, "--in-place").out
    assert read("planned.srt") == read("a.srt")
    assert read("a.srt") == (
        "Keep three <b>copies</b> of your data.",
        "Test the restore every <i>month</i>.",
        LINES[2],
    )


def test_undo_in_a_folder_reaches_the_earlier_outputs():
    write("a.srt", *LINES)
    mark("a.srt", "copies", "--style", "bold")
    assert run("undo", ".", "--in-place").code == 0
    assert read("a.emphasized.srt") == LINES


def test_clear_removes_anyones_emphasis_or_one_style(here):
    (here / "emphasize.toml").write_text('style = "italic"')
    write("a.srt", "Keep <b>three</b> copies of <i>your</i> data.", "<i>A voice from afar.</i>")
    run("clear", "a.srt", "--style", "bold", "-o", "b.srt")
    assert read("b.srt")[0] == "Keep three copies of <i>your</i> data."
    run("clear", "a.srt", "--in-place")
    assert read("a.srt") == (LINES[0], "<i>A voice from afar.</i>")
    assert "no emphasis inside running text" in run("clear", "a.srt").out


def test_the_history_holds_no_text_and_no_name(state):
    write("secret-plans.srt", *LINES)
    mark("secret-plans.srt", "copies,restore")
    content = b"".join(path.read_bytes() for path in state.iterdir())
    assert b'"style":"bold"' in content
    assert [word for word in (b"secret", b"copies", b"restore") if word in content] == []


@pytest.mark.parametrize("options", [["--no-history"], ["--config", "off.toml"], ["--dry-run"]])
def test_the_history_can_be_turned_off(options, state):
    Path("off.toml").write_text("history = false")
    write("a.srt", *LINES)
    mark("a.srt", "copies", *options)
    assert not state.exists()


def test_the_library_keeps_a_history_only_on_request(emphasizer, state):
    write("a.srt", *LINES)
    own = type(emphasizer)(amount=0, always="copies")
    own.apply("a.srt", "b.srt")
    assert own.undo("b.srt", dry_run=True).removed == ()
    assert not state.exists()
    own.apply("a.srt", "b.srt", history=True)
    assert [phrase.text for phrase in own.undo("b.srt", in_place=True).removed] == ["copies"]
    assert read("b.srt") == LINES


def test_a_damaged_history_stops_undo_and_is_replaced_by_apply(state):
    write("a.srt", *LINES)
    state.mkdir()
    store.history_file().write_bytes(b"junk" * 999)
    run("undo", "a.srt").fails(1, "history.sqlite3", "delete it")
    assert "earlier marks stay" in mark("a.srt", "copies", "--redo", "--in-place").err
    undo("a.srt")
    assert read("a.srt") == LINES


def test_an_unwritable_history_only_warns(state):
    write("a.srt", *LINES)
    state.write_text("a file where the folder should be")
    assert "can't be undone" in mark("a.srt", "copies").err
    assert read("a.srt") != LINES


def test_a_newer_releases_history_is_left_as_it_is(state):
    write("a.srt", *LINES)
    state.mkdir()
    with closing(sqlite3.connect(store.history_file())) as database:
        database.execute(f"PRAGMA user_version = {store.HISTORY_FORMAT + 1}")
    before = store.history_file().read_bytes()
    assert "newer release" in mark("a.srt", "copies").err
    assert store.history_file().read_bytes() == before


def test_the_oldest_runs_make_room(monkeypatch):
    monkeypatch.setattr(store, "MOST_BYTES", 60_000)
    for number in range(200):
        store.add_run([], Path(f"{number}.md"), f"{number:064}", ".md", adds=False)
    assert store.history_file().stat().st_size < 80_000
    assert [store.has_written(path=Path(f"{n}.md")) for n in (0, 199)] == [False, True]


def test_runs_at_once_are_all_recorded():
    paths = [Path(f"{number}.md") for number in range(24)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda path: store.add_run([], path, None, ".md", adds=False), paths))
    assert all(store.has_written(path=path) for path in paths)
