"""A file that gets nothing is told why."""

from pathlib import Path

import pytest

from emphasize.engine.editing.apply import Choice, apply
from emphasize.engine.editing.source import Source
from emphasize.engine.engine import Engine
from emphasize.engine.settings import Settings
from tests.command_line import run

pytestmark = pytest.mark.usefixtures("here")


def source_of(text):
    Path("a.md").write_text(text)
    return Source(Path("a.md"), "a.md")


@pytest.mark.parametrize(
    ("text", "settings", "code"),
    [
        ("![A picture](a.png)", {}, "no_text"),
        ("`ransomware encrypts`", {}, "no_text"),
        ("# Ransomware encrypts drives", {}, "only_titles"),
        ("Ransomware encrypts drives", {"amount": 0}, "amount_zero"),
        ("Ransomware encrypts", {"amount": 1, "never": ["ransomware", "encrypts"]}, "all_refused"),
        ("*Be sure of it*: never pay the ransomware gang", {"taste": "readers"}, "amount_used"),
        ("and of the", {}, "nothing_stands_out"),
    ],
)
def test_no_new_phrases_comes_with_its_reason(text, settings, code):
    report = Engine.shared(Settings.of(**settings)).apply(source_of(text), None)
    assert (report.phrases, [notice.code for notice in report.skipped]) == ((), [code])


def test_prose_that_is_all_bold_is_not_blamed_on_the_amount():
    report = Engine.shared(Settings()).apply(source_of("**Never pay the ransomware gang**"), None)
    assert {notice.code for notice in report.skipped} == {"would_not_show"}


def test_an_empty_plan_is_the_reason_too():
    report = apply(source_of("Test it"), None, Settings(), lambda _: Choice([()]))
    assert [notice.code for notice in report.skipped] == ["none_given"]


def test_a_term_that_no_file_has_is_named_once():
    Path("a.md").write_text("It costs $250,000 a year")
    Path("b.md").write_text("# The quiz\n\nThe exam is on Monday")
    outcome = run("apply", ".", "--amount", 0, "--always", "$250,000,exam,quiz")
    assert Path("a.emphasized.md").read_text() == "It costs **$250,000** a year"
    assert outcome.err.startswith('Warning: no text that can be marked matches --always "quiz".\n')


@pytest.mark.parametrize(
    "call", [("text", "The exam"), ("text", "The exam", "--json"), ("batch", "in.jsonl")]
)
def test_other_commands_name_an_unmatched_term(call):
    Path("in.jsonl").write_text('{"text": "The exam"}\n' + '{"text": ""}\n' * 200)
    assert 'matches --always "quiz".' in run(*call, "--always", "exam,quiz").err
