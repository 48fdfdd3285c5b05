"""Random prose in each dialect's constructs, with every word marked."""

import random
import re
from functools import cache
from typing import NamedTuple

import pytest

from tests.formats.markdown.constructs import KINDS, Sample, random_sample
from tests.formats.markdown.real_readers import (
    flatten_slides,
    flatten_tree,
    needs_node,
    needs_pandoc,
    read_with_node,
    read_with_pandoc,
)
from tests.formats.support import marked, matching, open_content, stored_marks, texts, written
from tests.readers import added_emphasis, squeezed

# What counts as a phrase, for each seed: a word's letters, a word, and all of a line.
PHRASES = (r"\w+", r"\S+", ".+")
QUOTES = re.compile("[\"'‘’“”]")


class Marked(NamedTuple):
    sample: Sample
    output: str
    placed: list[str]
    marks: list
    slides: dict[str, int]  # of each word that stands for some prose


@cache
def marked_samples(kind, style="bold"):
    results = []
    for seed, pattern in enumerate(PHRASES):
        sample = random_sample(kind, random.Random(seed))
        document = open_content(sample.suffix, sample.source, style)
        placements = document.apply(list(map(matching(pattern), document.passages)))
        rows = list(zip(document.passages, placements, strict=True))
        placed = [text for passage, each in rows for text in texts(passage, each.placed)]
        slides = {w: p.location.slide for p in document.passages for w in prose_words(p.text)}
        output = written(document).decode()
        results.append(Marked(sample, output, placed, stored_marks(placements), slides))
    return results


def prose_words(text):
    return re.findall(r"prose\d+x", text)


def numbered(slides):
    return {word: number for number, slide in enumerate(slides, 1) for word in prose_words(slide)}


@pytest.mark.parametrize("kind", KINDS)
def test_prose_is_marked_and_nothing_else_and_undo_is_exact(kind):
    for sample, output, placed, marks, _ in marked_samples(kind):
        assert prose_words(" ".join(placed)) == sample.prose
        assert [text for text in placed if "other" in text] == []
        assert [text for text in sample.other if text not in output] == []
        document = open_content(sample.suffix, output)
        document.remove(marks)
        assert written(document).decode() == sample.source


@pytest.mark.parametrize("kind", KINDS)
def test_windows_line_ends_make_no_difference(kind):
    sample, output, *_ = marked_samples(kind)[0]
    source = sample.source.replace("\n", "\r\n")
    assert marked(sample.suffix, source, PHRASES[0]) == output.replace("\n", "\r\n")


@needs_pandoc
def test_pandoc_reads_the_same_plus_the_marks_and_counts_the_same_slides():
    deck, underlined = marked_samples("pandoc"), marked_samples("beamer", "underline")
    every = [*deck, *marked_samples("beamer"), *underlined]
    trees = iter(read_with_pandoc(text for e in every for text in (e.sample.source, e.output)))
    for each, (before, slides), (after, _) in zip(every, trees, trees, strict=True):
        emphasis = ["Underline"] if each in underlined else ["Strong"]
        added = added_emphasis(flatten_tree(before, emphasis), flatten_tree(after, emphasis))
        # Pandoc turns quotes into structure, and puts a table's caption before its cells.
        assert sorted(QUOTES.sub("", added)) == sorted(QUOTES.sub("", squeezed(each.placed)))
        if each in deck:
            assert each.slides == numbered(slides)
        else:
            assert "<strong>" not in each.output


@needs_node
def test_marp_slidev_and_mdx_read_the_same_plus_the_marks_and_count_the_same_slides():
    every = [(tool, each) for tool in ("marp", "slidev", "mdx") for each in marked_samples(tool)]
    inputs = [(tool, text) for tool, e in every for text in (e.sample.source, e.output)]
    results = iter(read_with_node(inputs))
    for (tool, each), before, after in zip(every, results, results, strict=True):
        flatten = flatten_tree if tool == "mdx" else flatten_slides
        assert added_emphasis(flatten(before), flatten(after)) == squeezed(each.placed)
        if tool != "mdx":
            assert each.slides == numbered(map(str, before))
