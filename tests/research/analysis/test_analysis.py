import json
from functools import partial

import pytest

from emphasize.research.analysis import ANALYSES, words
from emphasize.research.evaluation.corpora import CORPORA
from emphasize.research.evaluation.results import dev_result, write_result
from emphasize.research.parts_of_speech import PartOfSpeechTagger
from tests.command_line import run
from tests.corpora import write_data, write_pipeline
from tests.shared import DATA, ROOT, needs_shared


def test_every_analysis_runs_and_rows_that_werent_run_stay_empty(here, monkeypatch):
    data = write_data(here / "data")
    monkeypatch.setattr(
        words, "PartOfSpeechTagger", partial(PartOfSpeechTagger, write_pipeline(here / "nlp"))
    )
    dev = CORPORA["cad21"].read(data, "dev")
    origin = {"recipe_file": "slides-roberta.toml", "overrides": ["training.epochs=2"]}
    write_result(
        here / "results/slides-roberta.json",
        dev_result("cad21", dev, [i.gold for i in dev]) | origin,
    )
    outcome = run("analyze")
    assert {path.stem for path in here.glob("analysis/*.md")} == ANALYSES.keys()
    assert (here / "analysis/cloud.png").read_bytes().startswith(b"\x89PNG")
    assert "| slides-roberta | 0.510 | 1.000 (1.000 to 1.000) | epoch cap 2 |" in outcome.out
    assert "| slides-xlnet | 0.536 | not run |" in outcome.out
    assert "| NOUN |" in outcome.out


@needs_shared
def test_each_recorded_score_follows_from_its_word_scores():
    results = [json.loads(path.read_text()) for path in ROOT.glob("results/*.json")]
    devs = {name: corpus.read(DATA, "dev") for name, corpus in CORPORA.items()}
    assert results
    for result in results:
        again = dev_result(result["corpus"], devs[result["corpus"]], result["scores"])
        assert again["score"] == pytest.approx(result["score"], abs=1e-9)


@needs_shared
def test_the_results_page_is_up_to_date(tmp_path):
    outcome = run(
        "analyze", "papers", "--data", DATA, "--results", ROOT / "results", "-o", tmp_path
    )
    assert outcome.out.strip() == (ROOT / "docs/results.md").read_text("utf-8").strip()
