"""The bundled model keeps its quality, on model-written and model-labelled passages."""

from pathlib import Path

import pytest

from emphasize import Emphasizer
from tests.command_line import run

WRITTEN_DEV = Path(__file__).with_name("written-dev.jsonl")
# A little under the figures in docs/performance.md, since processors round int8 sums differently.
LEAST_F1 = {"slide": 0.56, "poster": 0.7, "caption": 0.75}
LEAST_HIT = 0.6


def test_it_agrees_with_the_written_labels():
    genres = run("evaluate", WRITTEN_DEV, "--json").json()["genres"]
    for genre, least in LEAST_F1.items():
        assert genres[genre]["f1"] >= least, genre
        assert genres[genre]["hit"] >= LEAST_HIT, genre


@pytest.mark.parametrize(
    "text",
    [
        "Agenda\nIntroductions\nProject update\nBudget review\nNext steps\nQuestions",
        "References\nShirani, A. et al. (2020). SemEval-2020 Task 10.\n"
        "Devlin, J. et al. (2019). BERT: Pre-training of deep bidirectional transformers.\n"
        "Peters, M. et al. (2018). Deep contextualized word representations.",
        "Legal notice\nThis presentation is provided for information only.\n"
        "All trademarks are the property of their respective owners.\n"
        "© 2024 Example Ltd. All rights reserved.",
    ],
)
def test_a_slide_with_no_point_gets_nothing(text):
    assert Emphasizer(kind="slide").predict(text).phrases == []


def test_a_line_break_changes_no_word_of_a_poster():
    text = "All winter coats are half price until the racks are empty"
    emphasizer = Emphasizer()
    marked = " ".join(emphasizer.predict(text).phrases)
    assert marked
    for place in (index for index, character in enumerate(text) if character == " "):
        broken = f"{text[:place]}\n{text[place + 1 :]}"
        assert " ".join(emphasizer.predict(broken).phrases) == marked
