"""Users' own labels: a text a line, with one person's `spans` or several `annotators`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from emphasize.base.decoding import read_lines
from emphasize.base.errors import InputError
from emphasize.base.records import kind_of, parse_record, spans_of, text_of
from emphasize.base.types import Passage, Span
from emphasize.base.words import split_passage
from emphasize.research.evaluation.items import Item, shares_of


def read_jsonl(path: Path, labelled: bool) -> Iterator[Item]:
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            try:
                item = _item(parse_record(line), number, labelled)
            except ValueError as error:
                raise InputError(
                    f"{path}, line {number} can't be used ({error}); "
                    "see docs/training.md for the format."
                ) from error
            if item.word_ids:
                yield item


def _item(record: dict[str, Any], number: int, labelled: bool) -> Item:
    genre = str(record.get("genre") or "") or None
    text, kind = text_of(record), kind_of(record)
    if kind is None and "text" not in record and "\n" in text.strip():
        kind = "slide"  # several `lines`, however brief
    passage = split_passage(text, "caption" if genre == "caption" else kind)
    ids = tuple(f"J_{number}_{index}" for index in range(len(passage.words)))
    if not labelled:
        return Item(passage, ids)
    annotators = [record["spans"]] if "spans" in record else record.get("annotators")
    if not isinstance(annotators, list) or not annotators:
        raise ValueError('it has neither "spans" nor "annotators"')
    annotations = tuple(tags_of(passage, spans_of(spans, passage.text)) for spans in annotators)
    return Item(
        passage,
        ids,
        shares_of(annotations),
        annotations,
        is_typed=True,
        has_title=record.get("has_title") is True,
        genre=genre,
        owner=str(record.get("source") or "").partition("/")[0] or None,
    )


def tags_of(passage: Passage, spans: Sequence[Span]) -> str:
    """B, I or O for each word. A span takes in every word that it touches."""
    tags = ["O"] * len(passage.words)
    for span in spans:
        touched = [index for index, word in enumerate(passage.words) if word.overlaps(span)]
        for index in touched:
            tags[index] = "B" if index == touched[0] else "I"
    return "".join(tags)
