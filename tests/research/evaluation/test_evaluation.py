import json
import math

import pytest

from emphasize.base.types import Span
from emphasize.base.words import join_passage
from emphasize.model.manifest import BUNDLED_MODEL
from emphasize.research.evaluation.corpora import CORPORA, read_corpus
from emphasize.research.evaluation.match import item_match, match
from emphasize.research.evaluation.phrases import Agreement, phrase_agreement
from emphasize.research.evaluation.raw_text import RawText
from tests.command_line import run
from tests.corpora import slides, write_data
from tests.shared import DATA, needs_shared


def test_ties_widen_the_gold_set_and_short_items_are_skipped():
    assert item_match([0.9, 0.5, 0.5, 0.1], [0.2, 0.1, 0.3, 0.4], 2) == 0.5
    assert math.isnan(item_match([0.9, 0.5], [0.1, 0.2], 2))
    assert match([[1, 0], [1, 0.5, 0]], [[0, 1], [1, 0.5, 0]], [1, 2]).match == {1: 0.5, 2: 1}


@needs_shared
@pytest.mark.parametrize(
    ("name", "score"), [("xlnet", 0.811164), ("roberta", 0.793888), ("bert", 0.792590)]
)
def test_semevals_figures_are_reproduced(name, score):
    submission = DATA / f"iitk-predictions/{name}-large-dev.txt"
    result = run(
        "evaluate", DATA / "semeval20/dev.txt", "--predictions", submission, "--json"
    ).json()
    assert round(result["score"], 6) == score
    assert result["interval"][0] < score < result["interval"][1]


@needs_shared
def test_cad21s_figures_are_reproduced():
    dev = CORPORA["cad21"].read(DATA, "dev")
    scores = [[len(w) + i / 1000 for i, w in enumerate(item.passage.word_texts)] for item in dev]
    result = match([item.gold for item in dev], scores, (1, 5, 10))
    assert [round(value, 6) for value in result.match.values()] == [0.211111, 0.438889, 0.590556]


@needs_shared
@pytest.mark.parametrize(
    ("corpus", "least", "f1", "most_marked"),
    [("cad21", 0.51, 0.31, 0.12), ("semeval20", 0.77, 0.54, 0.30)],
)
def test_the_bundled_model_scores_what_its_card_says(corpus, least, f1, most_marked):
    result = run(
        "evaluate", DATA / corpus / "dev.txt", "--raw", "--json", "--taste", "readers"
    ).json()
    claimed = json.loads((BUNDLED_MODEL / "model.json").read_text())["dev"][corpus]["score"]
    assert least <= result["score"] == pytest.approx(claimed, abs=0.01)
    assert result["phrases"]["f1"] >= f1
    assert result["phrases"]["marked_share"] <= most_marked


def test_the_bundled_model_is_at_most_45_megabytes():
    assert sum(path.stat().st_size for path in BUNDLED_MODEL.iterdir()) <= 45_000_000


@pytest.mark.parametrize("scorer", [(), ("--baseline", "random"), ("--baseline", "word-list")])
def test_a_submission_scores_what_its_scorer_does(scorer, here):
    gold = write_data(here) / "cad21/dev.txt"
    test = gold.with_name("test.txt")
    test.write_text(
        "\n".join("\t".join(row.split("\t")[:2]) for row in gold.read_text().split("\n"))
    )
    assert run("predict", test, "-o", "out.txt", *scorer).code == 0
    direct = run("evaluate", gold, "--json", *scorer).json()
    assert (
        run("evaluate", gold, "--predictions", "out.txt", "--json").json()["match"]
        == direct["match"]
    )
    run("evaluate", here / "semeval20/dev.txt", "--predictions", "out.txt").fails(
        1, "out.txt, line"
    )


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-16", "\n"), ("cp1252", "\r")]
)
@pytest.mark.parametrize(
    "text",
    [slides(3, 0).replace("go", "gó"), '{"text": "gó", "spans": []}\n\n'],
    ids=["tsv", "jsonl"],
)
def test_corpora_are_read_however_they_were_saved(text, encoding, line_end, tmp_path):
    (tmp_path / "clean").write_text(text, "utf-8")
    (tmp_path / "other").write_text(text, encoding, newline=line_end)
    assert read_corpus(tmp_path / "other") == read_corpus(tmp_path / "clean")


@pytest.mark.parametrize(
    "text",
    [
        "Q_0_0\ta\tB|O\nQ_0_1\tb\tB|X",
        "Q_0_0\ta\tB|O\nQ_0_1\tb\tB",
        "Q_0_0\ta\tB|O\nQ_0_1",
        "Q_0_0\ta\tB|O\nQ_0_1\t\tB|O",
        "Q_0_0\ta\tB|O\nQ_0_1\tb",
        '{"text": "a", "spans": []}\n{"text": "a"}',
        '{"text": "a", "spans": []}\n{"text": "a", "spans": [{"start": 0, "end": 2}]}',
    ],
)
def test_a_malformed_line_is_named(text, here):
    (here / "gold.txt").write_text(text)
    run("evaluate", "gold.txt").fails(1, "gold.txt, line 2")


def test_a_stray_blank_line_is_named_and_quoted_fields_are_read(here):
    (here / "gold.txt").write_text("Q_0_0\ta\tB|O\n\nQ_0_1\tb\tB|O")
    run("evaluate", "gold.txt").fails(1, "line 3", "blank line")
    (here / "gold.txt").write_text('"Q_0_0"\t"a"\t"B|O"\nQ_0_1\t""""\tO|O')
    assert read_corpus(here / "gold.txt")[0].passage.text == 'a "'


def test_shares_and_phrase_f1_come_from_each_annotators_spans(tmp_path):
    annotators = [[{"start": 0, "end": 10}], [{"start": 6, "end": 13}]]
    (tmp_path / "a.jsonl").write_text(
        json.dumps({"text": "Never give up now", "annotators": annotators})
    )
    (item,) = read_corpus(tmp_path / "a.jsonl")
    assert (item.annotations, item.gold) == (("BIOO", "OBIO"), (0.5, 1, 0.5, 0))
    assert phrase_agreement([item], [[Span(0, 5)]]) == Agreement(1 / 3, 0.5, 0.25, 0.5, None, 1)


def test_titles_and_punctuation_dont_count_and_silence_is_measured(tmp_path):
    records = [
        {"text": "Costs\nUp 5%, again", "has_title": True, "spans": [{"start": 6, "end": 12}]},
        {"text": "Hello there", "spans": []},
        {"text": "Good morning", "spans": []},
    ]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
    choices = [[Span(9, 11), Span(13, 18)], [], [Span(0, 4)]]
    agreement = phrase_agreement(read_corpus(tmp_path / "a.jsonl"), choices)
    assert agreement == Agreement(0.4, None, 3 / 7, hit=1 / 3, quiet=0.5, phrases_an_item=1)


def test_labels_without_spans_get_a_warning_and_no_score(here):
    (here / "a.jsonl").write_text('{"text": "Never give up now", "spans": []}')
    outcome = run("evaluate", "a.jsonl", "--baseline", "word-length")
    assert "no labelled spans" in outcome.err
    assert "Score" not in outcome.out


def test_raw_text_is_as_people_type_it():
    passage = join_passage([["•", "Do", "n't", "(", "ever", ")"], ["•", "42", "%", "."]], "slide")
    assert RawText.of(passage).passage.text == "Don't (ever)\n42%."
