"""Slides, matching styles, checks, labels and pipes."""

import io
import json
import shlex
from pathlib import Path

import pptx
import pytest
import yaml
from pptx.dml.color import RGBColor

from emphasize import EmphasizeError, Emphasizer
from tests.command_line import run
from tests.samples import as_pptx, write_sample
from tests.shared import ROOT

pytestmark = pytest.mark.usefixtures("here")

MARK = ("--amount", "0", "--always", "restore")


def write_deck(name, *slides):
    """Each slide is its body's lines, in which | parts runs, and b: or red: opens a styled one."""
    deck = pptx.Presentation()
    for number, lines in enumerate(slides, 1):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = f"Part {number}"
        body = slide.placeholders[1].text_frame
        for index, line in enumerate(lines.split("\n")):
            paragraph = body.add_paragraph() if index else body.paragraphs[0]
            for part in line.split("|"):
                piece = paragraph.add_run()
                piece.text = part.removeprefix("b:").removeprefix("red:")
                if part.startswith("b:"):
                    piece.font.bold = True
                elif part.startswith("red:"):
                    piece.font.color.rgb = RGBColor(0xE0, 0, 0)
    deck.save(name)
    return name


def write_cues(name, *lines):
    cues = (f"{n}\n00:0{n}:00,000 --> 00:0{n}:02,000\n{x}\n\n" for n, x in enumerate(lines, 1))
    Path(name).write_text("".join(cues))
    return name


def report_of(*arguments):
    (report,) = run("apply", *arguments, "--json").json()["files"]
    return report


@pytest.mark.parametrize(
    ("slides", "marked", "notes"),
    [("2-3,5", [2, 3, 5], 0), ("4-", [4, 5], 0), (" 1 , 1", [1], 0), ("5,9", [5], 1)],
)
def test_only_the_chosen_slides_are_marked(slides, marked, notes):
    report = report_of(write_deck("a.pptx", *["Test the restore"] * 5), *MARK, "--slides", slides)
    assert [phrase["location"]["slide"] for phrase in report["phrases"]] == marked
    assert [notice["code"] for notice in report["skipped"]] == ["no_such_slide"] * notes


@pytest.mark.parametrize("slides", ["0", "9-3", "x", "1,,2", "-2", ""])
def test_slides_that_make_no_sense_are_refused(slides):
    run("apply", write_sample(Path("a.md")), f"--slides={slides}").fails(2, "3-9,12")


def test_slides_in_the_library_and_the_settings_file():
    write_deck("a.pptx", *["Test the restore"] * 3)
    emphasizer = Emphasizer(amount=0, always="restore", slides=range(1, 3))
    assert [phrase.place for phrase in emphasizer.apply("a.pptx").phrases] == ["slide 1", "slide 2"]
    assert [phrase.place for phrase in emphasizer.apply("a.pptx", slides=3).phrases] == ["slide 3"]
    Path("emphasize.toml").write_text('slides = [1, "3-"]')
    assert len(report_of("a.pptx", *MARK)["phrases"]) == 2


@pytest.mark.parametrize(
    ("own", "marked"),
    [
        ("{}", "<b>restore</b>"),
        ("<i>{}</i>", "<i>restore</i>"),
        ('<b><font color="#ff0000">{}</font></b>', '<font color="#FF0000">restore</font>'),
    ],
)
def test_match_takes_the_files_own_style(own, marked):
    lines = (f"Keep {own.format('three')} copies of it.", "Then test the restore.")
    run("apply", write_cues("a.srt", *lines), *MARK, "--style", "match", "--in-place")
    assert marked in Path("a.srt").read_text()


def test_a_deck_that_stresses_words_in_red_gets_red():
    write_deck("a.pptx", "Keep |red:three| copies of |red:all| |b:your| data", "Test the restore")
    assert report_of("a.pptx", *MARK, "--style", "match", "--in-place")["color"] == "E00000"
    body = pptx.Presentation("a.pptx").slides[1].placeholders[1].text_frame
    marked = body.paragraphs[0].runs[-1]
    assert (marked.text, str(marked.font.color.rgb), marked.font.bold) == (
        "restore",
        "E00000",
        None,
    )


def test_wholly_bold_lines_crowd_a_slide_unless_the_deck_is_set_in_bold():
    bold = "b:Keep three copies\nb:Test the restore\n"
    write_deck("a.pptx", "Nothing is bold on this slide", f"{bold}Trust no disk")
    assert "slide 2: 6 of its 9 words" in run("audit", "a.pptx").out
    assert run("audit", write_deck("b.pptx", bold, bold)).code == 0


def test_labels_tell_titles_and_leads():
    write_deck("a.pptx", "b:Rule:| keep |red:three copies| of all your data")
    (record,) = map(json.loads, run("labels", "a.pptx").out.splitlines())
    spans = [
        (record["text"][s["start"] : s["end"]], s["style"], s["role"]) for s in record["spans"]
    ]
    assert spans == [("Rule:", "bold", "lead"), ("three copies", "color", "inline")]
    assert (record["kind"], record["has_title"]) == ("slide", True)


def test_check_writes_nothing_and_fails_until_the_file_is_marked(here):
    write_sample(Path("a.md"))
    assert run("apply", "a.md", "--check", *MARK).code == 1
    assert [path.name for path in here.iterdir()] == ["a.md"]
    run("apply", "a.md", "--in-place", *MARK)
    assert run("apply", "a.md", "--check", *MARK).code == 0


def test_the_hooks_are_calls_that_work():
    write_sample(Path("a.md"))
    Path("emphasize.toml").write_text('amount = 0\nalways = "restore"')
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    calls = {hook["id"]: shlex.split(hook["entry"])[1:] for hook in hooks}
    order = ("emphasize-check", "emphasize", "emphasize-check", "emphasize-audit")
    assert [run(*calls[name], "a.md").code for name in order] == [1, 0, 0, 0]


def test_audit_lists_crowded_and_odd_passages():
    tidy = [f"Keep <b>{count} copies</b> of all your data." for count in ("two", "six", "ten")]
    assert run("audit", write_cues("a.srt", *tidy)).code == 0
    write_cues("a.srt", *tidy, "<b>Test the whole restore</b> every month.", "Be <u>very</u> sure.")
    outcome = run("audit", "a.srt")
    assert (outcome.code, outcome.out.splitlines()[1:]) == (
        1,
        [
            "  00:04:00: 4 of its 6 words are emphasised (67%)",
            "  00:05:00: it has underline, where the file mostly has bold",
        ],
    )
    findings = json.loads(run("audit", "a.srt", "--json").out)["files"][0]["findings"]
    assert [each["code"] for each in findings] == ["too_much_emphasis", "unusual_style"]


def test_labels_are_the_authors_emphasis_and_not_ours():
    lines = ("Keep <i><b>three</b> copies</i> of all your data.", "Then test the restore.")
    run("apply", write_cues("a.srt", *lines, lines[0]), *MARK, "--in-place")
    assert run("labels", ".", "-o", "labels.jsonl").code == 0
    (record,) = map(json.loads, Path("labels.jsonl").read_text().splitlines())
    assert record["spans"] == [{"start": 5, "end": 17, "style": "bold", "role": "inline"}]
    assert (record["text"][5:17], record["has_title"]) == ("three copies", False)
    assert record["source"] == "a.srt"
    assert run("evaluate", "labels.jsonl").code == 0
    assert len(run("labels", "a.srt", "--plain").out.splitlines()) == 2


def test_labels_of_files_without_emphasis_replace_nothing():
    Path("labels.jsonl").write_text("earlier")
    run("labels", write_sample(Path("a.md")), "-o", "labels.jsonl").fails(1, "no emphasis")
    assert Path("labels.jsonl").read_text() == "earlier"


def test_a_pipe_carries_the_file_and_nothing_else(here):
    piped = run("apply", "-", "--format", "md", *MARK, stdin=b"Test the restore\r\n")
    assert (piped.out, list(here.iterdir())) == ("Test the **restore**\r\n", [])
    assert "1 new phrase" in piped.err
    Path("a.md").write_bytes(b"Test the restore\r\n")
    assert run("apply", "a.md", "-o", "-", *MARK).out == piped.out
    run("apply", "-", "--format", ".MD", "-o", "b.md", *MARK, stdin=b"Test the restore\r\n")
    assert Path("b.md").read_bytes() == piped.out.encode()


def test_marks_can_be_undone_through_pipes():
    content = Path(write_cues("a.srt", "Test the restore.")).read_bytes()
    marked = run("apply", "-", "--format", "srt", *MARK, stdin=content).out
    assert "<b>" in marked
    assert run("undo", "-", "--format", "srt", stdin=marked.encode()).out == content.decode()


def test_a_terminal_gets_only_printable_text():
    shown = run("apply", "-", "--format", "md", *MARK, stdin=b"\x1b[2J restore", terminal=True)
    assert shown.out == "\ufffd[2J **restore**\n"
    deck = run("apply", write_sample(Path("a.pptx")), "-o", "-", terminal=True)
    assert (deck.code, deck.out) == (2, "")


@pytest.mark.parametrize(
    "wrong",
    [
        ("-",),
        ("-", "--format", "pdf"),
        ("-", "a.md", "--format", "md"),
        ("-", "--format", "md", "--in-place"),
        ("a.md", "--format", "srt"),
        (".", "-o", "-"),
        ("a.md", "--check", "--redo"),
    ],
)
def test_a_pipe_that_makes_no_sense_is_refused(wrong):
    write_sample(Path("a.md"))
    run("apply", *wrong).fails(2)


class WriteOnly:
    content = b""

    def write(self, data):
        self.content += data


def test_the_library_takes_file_objects():
    emphasizer, output = Emphasizer(amount=0, always="restore"), WriteOnly()
    source = io.BytesIO()
    source.write(as_pptx([("Backups", "Test the restore")]))
    assert emphasizer.apply(source, output, format="pptx").output is None
    Path("a.pptx").write_bytes(source.getvalue())
    with open("a.pptx", "rb") as named:
        assert emphasizer.apply(named, "b.pptx").phrases[0].text == "restore"
        with pytest.raises(EmphasizeError, match="input itself"):
            emphasizer.apply(named, "a.pptx")
    assert output.content == Path("b.pptx").read_bytes()
    for arguments in ((source, output), (io.StringIO("x"), output), (source, source), (source,)):
        with pytest.raises(ValueError, match="; give"):
            emphasizer.apply(*arguments)
