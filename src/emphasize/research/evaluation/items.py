"""A corpus item: a passage, and what people emphasised in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from emphasize.base.types import Passage
from emphasize.base.words import join_passage


@dataclass(frozen=True, slots=True)
class Item:
    passage: Passage
    word_ids: tuple[str, ...]
    shares: tuple[float, ...] | None = None  # of people who emphasised each word; None: unlabelled
    annotations: tuple[str, ...] = ()  # for each annotator, one B, I or O a word
    is_typed: bool = False  # its text is as someone wrote it, not as a corpus split it
    has_title: bool = False  # whether its first line is one
    genre: str | None = None
    owner: str | None = None  # whose files it came from; a split never parts an owner's items
    presenter_tags: Mapping[str, str] = field(default_factory=dict)  # in training, by source

    @property
    def gold(self) -> tuple[float, ...]:
        if self.shares is None:
            raise ValueError("the item is unlabelled")
        return self.shares

    @property
    def fingerprint(self) -> str:
        """Equal for items that differ only in case, spacing or punctuation."""
        return "".join(filter(str.isalnum, self.passage.text.lower()))

    def sentences(self) -> list["Item"]:
        """An item for each line, which is what the slides paper calls a sentence."""
        texts, items = self.passage.word_texts, []
        for indexes in self.passage.line_ranges:
            line = slice(indexes.start, indexes.stop)
            items.append(
                Item(
                    join_passage([texts[line]], self.passage.kind),
                    self.word_ids[line],
                    None if self.shares is None else self.shares[line],
                    tuple(tags[line] for tags in self.annotations),
                )
            )
        return items


def shares_of(annotations: Sequence[str]) -> tuple[float, ...]:
    """For each word, the share of annotators who tagged it B or I."""
    return tuple(
        sum(tag != "O" for tag in tags) / len(tags) for tags in zip(*annotations, strict=True)
    )
