import fnmatch
import json
import re
import shutil
import subprocess
from functools import partial

import pytest

from emphasize.research.analysis import ANALYSES, paper_figures, words
from emphasize.research.evaluation.corpora import CORPORA
from emphasize.research.evaluation.results import dev_result, read_results, write_result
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
    perfect = dev_result("cad21", dev, [item.gold for item in dev])
    for name, encoder in {
        "slides-roberta": {"type": "transformer", "name": "roberta-base"},
        "slides-bilstm-pos": {"type": "transformer", "name": "roberta-base"},
        "slides-bilstm-pos-ldl": {"type": "elmo", "name": "data/elmo"},
    }.items():
        origin = {"recipe_file": f"{name}.toml", "overrides": ["training.epochs=2"], "epochs": 2}
        write_result(
            here / f"results/{name}.json", perfect | origin | {"recipe": {"encoder": encoder}}
        )
    # Runs of other shapes: one whose teacher has no result, and one scored on other data.
    taught = {"description": "Taught.", "distillation": {"teachers": ["runs/absent"]}}
    write_result(here / "results/student-new.json", perfect | {"recipe": taught})
    write_result(here / "results/presenter.json", {"f1": 0.5})
    outcome = run("analyze")
    assert {path.stem for path in here.glob("analysis/*.md")} == ANALYSES.keys()
    assert (here / "analysis/cloud.png").read_bytes().startswith(b"\x89PNG")
    assert "| RoBERTa | BCE | 0.510 | 1.000 (1.000 to 1.000) | 2 |" in outcome.out
    assert "| XLNet | BCE | 0.536 | not run |" in outcome.out
    assert "| BiLSTM on frozen RoBERTa, POS | BCE | 0.497 | 1.000" in outcome.out
    assert "| BiLSTM on ELMo, POS | LDL | 0.501 | 1.000" in outcome.out
    assert "| `student-new` | Taught. | 1.000" in outcome.out
    assert "\nemphasize train slides-roberta.toml --set training.epochs=2\n" in outcome.out
    assert "| NOUN |" in outcome.out


@needs_shared
def test_each_recorded_score_follows_from_its_word_scores():
    results = [json.loads(path.read_text()) for path in ROOT.glob("results/*.json")]
    results = [result for result in results if "scores" in result]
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


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
def test_one_command_trains_every_row_that_is_missing_or_has_a_stand_in():
    script = subprocess.check_output(["make", "-n", "missing-rows"], cwd=ROOT, text=True)
    trained = set(re.findall(r"recipes/slides/(\S+)\.toml", script))
    (variants,) = re.findall(r"recipes/short.toml --variant '(\S+)'", script)
    trained |= set(fnmatch.filter(paper_figures.SHORT, f"short-{variants}"))
    rows = paper_figures.SLIDES | paper_figures.SENTENCES | paper_figures.SHORT
    results = read_results(ROOT / "results")
    stand_ins = {
        name
        for name in rows.keys() & results
        if "encoder.type=transformer" in results[name]["overrides"]
    }
    assert (rows.keys() - results | stand_ins) - trained == set()
