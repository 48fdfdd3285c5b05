"""Predictions for a stream of JSONL records, in constant memory."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from emphasize.base.records import parse_record, record_line, spans_of, text_of
from emphasize.base.types import GENRES, Genre, Span
from emphasize.engine.engine import Engine
from emphasize.engine.explanations import unmatched_terms
from emphasize.engine.pipelines.executors import Workers
from emphasize.engine.pipelines.timed_words import are_ours, are_timed, words_at
from emphasize.engine.prediction import Prediction
from emphasize.engine.settings import Settings
from emphasize.formats.document import DocumentPassage

_RECORDS_A_TASK = 128
_CHARACTERS_A_TASK = 200_000
_SCORED_WORDS = "scored_words"

Line = tuple[int, str]


class Answer(NamedTuple):
    line: bytes
    error: str | None = None
    unmatched: frozenset[str] | None = None  # `always` terms; a task's last answer has them


def answer_lines(lines: Iterable[str], settings: Settings, workers: Workers) -> Iterator[Answer]:
    """An answer for each line that isn't blank, in order."""
    for answers in workers.map(partial(_answer, settings), _chunks(lines)):
        yield from answers


def _chunks(lines: Iterable[str]) -> Iterator[list[Line]]:
    chunk: list[Line] = []
    size = 0
    for number, line in enumerate(lines, 1):
        if line.strip():
            chunk.append((number, line))
            size += len(line)
        if len(chunk) >= _RECORDS_A_TASK or size >= _CHARACTERS_A_TASK:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _answer(settings: Settings, lines: Sequence[Line]) -> list[Answer]:
    records: dict[int, dict[str, Any]] = {}
    passages, errors = {}, {}
    for number, line in lines:
        record = records[number] = {}
        try:
            record |= parse_record(line)
            passages[number] = _passage_of(record)
        except ValueError as error:
            errors[number] = record["error"] = f"line {number} can't be used: {error}"
    scored = Engine.shared(settings).score(list(passages.values()))
    for number, each in zip(passages, scored, strict=True):
        _add_prediction(records[number], each.prediction(settings))
    answers = [
        Answer(record_line(record), errors.get(number)) for number, record in records.items()
    ]
    unmatched = unmatched_terms(scored, settings)
    return [*answers[:-1], answers[-1]._replace(unmatched=frozenset(unmatched))]


def _passage_of(record: dict[str, Any]) -> DocumentPassage:
    text = text_of(record)
    # A record's own "kind" may mean something else.
    kind: Genre | None = record["kind"] if record.get("kind") in GENRES else None
    if record.get("genre") == "caption" or (kind is None and are_timed(record.get("words"))):
        kind = "caption"  # as in labels
    title = Span(0, len(text.partition("\n")[0]))
    return DocumentPassage(text, "", kind, (title,) if record.get("has_title") is True else ())


def _add_prediction(record: dict[str, Any], prediction: Prediction) -> None:
    """A record's own `words` are kept, and gain "emphasis"; ours then go under another key."""
    fields = prediction.to_dict()
    if record.get("words", fields["words"]) != fields["words"] and not are_ours(record["words"]):
        if _SCORED_WORDS in record:  # our own output, whose marks give way to the new ones
            with suppress(ValueError):
                earlier = spans_of(record.get("spans"), prediction.text)
                for word in words_at(record["words"], prediction.text, earlier):
                    word.pop("emphasis", None)
        for word in words_at(record["words"], prediction.text, prediction.spans):
            word["emphasis"] = True
        fields[_SCORED_WORDS] = fields.pop("words")
    record |= fields
