"""A report in words: results to stdout, and warnings to stderr."""

from collections.abc import Sequence
from itertools import groupby

from emphasize.cli.output import say, warn, warn_of_unmatched
from emphasize.engine.report import Phrase, Report
from emphasize.formats.notices import NoticeCode

# These are about the call rather than the file's text, so they show even beside --json.
_WARNINGS = {
    NoticeCode.HARD_LINK,
    NoticeCode.HISTORY_UNUSABLE,
    NoticeCode.MISLEADING_NAME,
    NoticeCode.OUTPUT_KEPT,
}


def describe(report: Report, is_dry_run: bool) -> None:
    outcome = " (dry run)" if is_dry_run else f" -> {report.output or 'stdout'}"
    added, removed = _count(report.phrases, "new phrase"), _count(report.removed, "phrase")
    if report.look is None:  # undo or clear
        listed, summary = report.removed, f"{removed} unmarked"
    else:
        listed, summary = (
            report.phrases,
            f"{removed} unmarked, {added}" if report.removed else added,
        )
    say(f"{report.source}{outcome}: {summary}")
    for place, phrases in groupby(listed, lambda phrase: phrase.place):
        say(f"  {place}: {' | '.join(phrase.text for phrase in phrases)}")
    for notice in report.skipped:
        if notice.code not in (*_WARNINGS, NoticeCode.TERM_UNMATCHED):
            say(f"  note, {notice.place}: {notice.reason}")


def warn_about(report: Report) -> None:
    for notice in report.skipped:
        if notice.code in _WARNINGS:
            warn(f"Warning, {report.source}: {notice.reason}.")


def warn_of_unmatched_in_all(reports: Sequence[Report]) -> None:
    """A course's glossary has terms that most of its files lack, so one warning serves them all."""
    if reports:
        everywhere = set(reports[0].unmatched).intersection(*(each.unmatched for each in reports))
        warn_of_unmatched([term for term in reports[0].unmatched if term in everywhere])


def _count(phrases: Sequence[Phrase], noun: str) -> str:
    return f"{len(phrases) or 'no'} {noun}{'s' * (len(phrases) != 1)}"
