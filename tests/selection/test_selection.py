import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emphasize.base.scores import Scores
from emphasize.base.types import Span
from emphasize.base.words import split_passage
from emphasize.selection import choose
from emphasize.selection.lexicon import FUNCTION_WORDS

FILLER = "\n" + "and so it is that we are here " * 4


def chosen(marked, kind="slide", **options):
    """The phrases chosen when the words after a ^ score high and the rest score nothing."""
    passage = split_passage(marked.replace("^", ""), kind)
    starts = {found.start() - index for index, found in enumerate(re.finditer(r"\^", marked))}
    spans = choose(
        passage, Scores([0.7 * (word.start in starts) for word in passage.words]), **options
    )
    return [passage.text[span.start : span.end] for span in spans]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("The bridge is not ^safe for trucks", ["not safe"]),
        ("The bridge is ^not safe for trucks", ["not safe"]),
        ("A copy there isn't a ^backup at all", ["isn't a backup"]),
        ("Sales rose by ^42% last year", ["42%"]),
        ("It costs $ ^5 million to build one", ["$ 5 million"]),
        ("We opened in New ^York last year", ["New York"]),
        ("She teaches at the ^University of Michigan these days", ["University of Michigan"]),
        ("It runs on ^TCP/IP networks only", ["TCP/IP"]),
        ("You should ^give up on that plan", ["give up"]),
        ("Teams run ^statistical analyses every day", ["statistical analyses"]),
        ("It looks for ^network drives before all else", ["network drives"]),
        ("^• ^The ^risk ^of ^it ^, he said today", ["risk"]),
        ("^Tests find bugs, ^tests save time, a ^test helps", ["Tests"]),
        ("^Strong ^fast ^cheap", ["Strong fast"]),
        ("As shown before (^Smith et al., ^2019) and in [^12]", []),
        ("As ^Jones et al. showed at ^example.org/a and in ^my_file", []),
        ("© 2020 ^Acme, all rights reserved", []),
        ("Photo by ^Somebody on the web", []),
        ("Oak Ridge ^National ^Laboratory", []),
        ("^Capacity planning", []),
        ("It ^encrypts ^network drives in an hour", ["encrypts network drives"]),
        ("Link it with the --^coverage flag", []),
        ("Nothing here stands out at all", []),
    ],
)
def test_scores_become_whole_phrases(line, expected):
    assert chosen(line + FILLER) == expected


@pytest.mark.parametrize(
    "text", ["^Questions?", "^Thank ^you for ^listening today", "^Course ^outline"]
)
def test_a_slide_with_nothing_to_stress_gets_nothing(text):
    assert chosen(text) == []


def test_a_quotes_author_is_left_alone():
    assert chosen("Get ^started today. — ^Mark ^Twain", "short") == ["started"]


def test_always_and_never_lists_win():
    text = "The ^risk of data loss is ^real for Data Loss teams" + FILLER
    assert chosen(text, always=["data loss"], never=["RISK"]) == ["data loss", "real", "Data Loss"]


def test_a_listed_word_matches_however_its_accents_are_stored():
    assert chosen("Meet at the cafe\u0301 today" + FILLER, always=["Café"]) == ["cafe\u0301"]


def test_a_small_amount_allows_one_word_and_zero_allows_none():
    assert chosen("Take the ^risk or the ^chance", amount=0.01) == ["risk"]
    assert chosen("Take the ^risk or the ^chance", amount=0) == []


def test_existing_emphasis_uses_up_the_budget():
    text = "Take the ^risk or else the ^chance will go by"
    assert chosen(text, amount=0.2) == ["risk", "chance"]
    assert chosen(text, amount=0.2, emphasized=[Span(0, 4)]) == ["risk"]


WORDS = [
    "the",
    "of",
    "not",
    "never",
    "risk",
    "data",
    "New",
    "York",
    "42%",
    "5",
    "ms",
    ",",
    ".",
    "•",
    "(",
    ")",
    "/",
    "up",
    "critical",
    "\n",
]
passages = st.lists(
    st.tuples(st.sampled_from(WORDS), st.floats(0, 1), st.integers(0, 9)), max_size=40
)


@settings(max_examples=400)
@given(passages, st.none() | st.floats(0, 1), st.sampled_from(["slide", "short"]))
def test_spans_keep_to_the_rules_and_choosing_again_adds_nothing(drawn, amount, kind):
    passage = split_passage(" ".join(word for word, _, _ in drawn), kind)
    _, scores, lots = zip(*[row for row in drawn if row[0] != "\n"] or [((),) * 3], strict=True)
    scores = Scores(scores[: len(passage.words)])
    locked, existing = (
        [w for w, lot in zip(passage.words, lots, strict=False) if lot == n] for n in (0, 1)
    )
    spans = choose(passage, scores, amount=amount, locked=locked, emphasized=existing)

    phrases = [passage.text[span.start : span.end].split(" ") for span in spans]
    for words in phrases:
        assert all(
            edge[0].isalnum() and edge not in FUNCTION_WORDS for edge in (words[0], words[-1])
        )
        assert "\n" not in words
    assert not any(span.overlaps(other) for span in spans for other in locked + existing)
    if amount is not None:
        count = sum(word[0].isalnum() for words in phrases for word in words)
        assert count <= max(1, amount * len(passage.words))
    assert (
        choose(passage, scores, amount=amount, locked=locked, emphasized=[*existing, *spans]) == ()
    )
