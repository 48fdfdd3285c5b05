import random
import re

import pytest

from emphasize.base.scores import LONGEST_SPAN, PresenterScores, Scores
from emphasize.base.types import Span
from emphasize.base.words import split_passage
from emphasize.selection import choose

FILLER = "\nand so it is that we are here" * 4
_LIKED = re.compile(r"\[(?:(\d):)?(.*?)\]")


def chosen(marked, kind="slide", **options):
    """The phrases chosen if the model likes each [span], or [7:span] with a priority of 0.7."""
    passage = split_passage(_LIKED.sub(r"\2", marked), kind)
    priorities = [0.0] * len(passage.words)
    logits = [[0.0] * LONGEST_SPAN for _ in passage.words]
    for found in _LIKED.finditer(marked):
        start = len(_LIKED.sub(r"\2", marked[: found.start()]))
        liked = Span(start, start + len(found[2]))
        inside = [index for index, word in enumerate(passage.words) if word.overlaps(liked)]
        logits[inside[0]][len(inside) - 1] = 5.0
        for index in inside:
            priorities[index] = int(found[1] or 8) / 10
    scores = Scores([0.0] * len(priorities), PresenterScores(priorities, logits))
    return [passage.text[span.start : span.end] for span in choose(passage, scores, **options)]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("We lost [two enterprise customers] in May", ["two enterprise customers"]),
        ("A synced copy is not a [backup] at all", ["not a backup"]),
        ("The bridge is [not] safe and needs work", ["not safe"]),
        ("Staff must never [eat] or drink in the lab", ["never eat or drink"]),
        ("Good teams [never] give up on it", ["never give up"]),
        ("[Persistent identifier]", []),
        ("Like it or [not], it ships today", ["not"]),
        ("It takes [20] minutes to restore one", ["20 minutes"]),
        ("It runs on [TCP]/IP networks only", ["TCP/IP"]),
        ("[Tests] find bugs, and [7:tests] save time", ["Tests"]),
        ("© 2020 [Acme], all rights reserved", []),
        ("As shown in ([Smith] et al., 2019) before", []),
        ("Nothing [1:here] stands out", []),
    ],
)
def test_a_phrase_reads_whole(line, expected):
    assert chosen(line + FILLER) == expected


@pytest.mark.parametrize("text", ["Don't drink and [drive]", "Don't [drink] and drive"])
def test_a_ban_is_marked_whole(text):
    assert chosen(text, "short") == ["Don't drink and drive"]


@pytest.mark.parametrize(("priorities", "is_marked"), [("881", True), ("411", False)])
def test_a_lists_labels_are_marked_all_or_none(priorities, is_marked):
    labels = ["Speed", "Total cost", "Risk"]
    lines = (
        f"[{p}:{label}]: it is what it is" for p, label in zip(priorities, labels, strict=True)
    )
    assert chosen("\n".join(lines) + FILLER) == labels * is_marked


@pytest.mark.parametrize(
    ("title", "is_marked"),
    [("References (2/3)", False), ("Today’s agenda", False), ("References in Rust", True)],
)
def test_a_formality_gets_nothing(title, is_marked):
    assert bool(chosen(f"{title}\nIt is for [information only] here{FILLER}")) == is_marked


def test_a_lower_amount_drops_whole_phrases_weakest_first():
    text = "We kept [6:three accounts] but lost [9:enterprise customers] in May" + FILLER
    assert chosen(text, amount=0.1) == ["three accounts", "enterprise customers"]
    assert chosen(text, amount=0.05) == ["enterprise customers"]
    assert chosen(text, amount=0.03) == []


def test_a_higher_amount_reaches_weaker_words():
    assert chosen("Nothing [1:much] stands out" + FILLER, amount=0.6) == ["much"]


def test_a_caption_is_sparser_than_a_poster_and_never_marks_a_filler():
    text = "so [9:um] we went to the [3:market] again"
    assert (chosen(text, "short"), chosen(text, "caption")) == (["um"], [])


def test_a_phrase_that_a_line_break_parts_is_marked_on_both_lines():
    assert chosen("All coats are [half price] now", None) == ["half price"]
    passage = split_passage("All coats are half\nprice now")
    logits = [[5.0 * ((i, n) == (3, 1)) for n in range(LONGEST_SPAN)] for i in range(6)]
    scores = Scores([0.0] * 6, PresenterScores([0, 0, 0, 0.8, 0.8, 0], logits))
    assert choose(passage, scores) == (Span(14, 18), Span(19, 24))


WORDS = "the of not never and or risk data New York 42% 5 ms , . : ( ) / up critical".split(" ")  # noqa: SIM905


@pytest.mark.parametrize("seed", range(150))
def test_amounts_nest_and_choosing_again_adds_nothing(seed):
    draw = random.Random(seed)
    text = " ".join(draw.choices([*WORDS, "\n", "\n"], k=draw.randint(1, 50)))
    passage = split_passage(text, draw.choice(["slide", "short", "caption"]))
    priorities = [draw.random() ** 2 for _ in passage.words]
    logits = [[draw.gauss(0, 2) for _ in range(LONGEST_SPAN)] for _ in passage.words]
    scores = Scores(priorities, PresenterScores(priorities, logits))
    locked, existing = ([w for w in passage.words if draw.random() < 0.05] for _ in range(2))

    fewer = ()
    for amount in (0, 0.05, 0.1, 0.3, 0.6, 1):
        spans = choose(passage, scores, amount=amount, locked=locked)
        assert set(fewer) <= set(spans)
        for words in (text[span.start : span.end].split() for span in spans):
            if passage.kind == "slide":  # elsewhere a line break may part a phrase
                assert {words[0], words[-1]}.isdisjoint({"the", "and", "or", ",", ".", "(", ")"})
        marked = [w for w in passage.words if any(map(w.overlaps, spans))]
        assert sum(text[w.start].isalnum() for w in marked) <= max(1, amount * len(passage.words))
        fewer = spans
    for amount in (None, draw.random()):
        options = {"amount": amount, "locked": locked}
        spans = choose(passage, scores, emphasized=existing, **options)
        assert not any(span.overlaps(other) for span in spans for other in locked + existing)
        assert choose(passage, scores, emphasized=[*existing, *spans], **options) == ()
