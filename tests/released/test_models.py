"""A stored model still means what it meant."""

from importlib.util import find_spec

import numpy as np
import pytest

from emphasize import Emphasizer
from emphasize.base.words import split_passage
from emphasize.model.features import word_features
from emphasize.model.normalization import normalize
from emphasize.model.pieces import PieceCutter
from tests.command_line import run
from tests.released import STORED, stored_rows

needs_torch = pytest.mark.skipif(not find_spec("torch"), reason="needs the train extra")
INT8_TOLERANCE = 0.005  # processors round int8 sums differently


def assert_scores_as_released(folder, name, tolerance):
    rows = [row for row in stored_rows("scores.jsonl") if row["model"] == name]
    emphasizers = {kind: Emphasizer(folder, kind=kind) for kind in ("slide", "short")}
    assert rows
    for row in rows:
        words = emphasizers[row["kind"]].predict(row["text"]).to_dict()["words"]
        for word, released in zip(words, row["words"], strict=True):
            assert {key: word[key] for key in released} == pytest.approx(released, abs=tolerance)


def test_pieces_and_word_features_are_as_released():
    for row in stored_rows("model-inputs.jsonl"):
        cutter = PieceCutter(
            (STORED / f"tokenizers/{row['tokenizer']}.json").read_text("utf-8"), 64
        )
        windows = cutter.windows(normalize(split_passage(row["text"], row["kind"])))
        for window, released in zip(windows, row["windows"], strict=True):
            for field in ("words", "lines", "piece_ids", "piece_words"):
                assert list(getattr(window, field)) == released[field], row["text"]
            assert (window.start, window.kept) == (released["start"], slice(*released["kept"]))
            if "features" in released:
                np.testing.assert_allclose(word_features(window), released["features"], atol=1e-4)


def test_a_model_folder_scores_as_released():
    assert_scores_as_released(STORED / "model", "model", INT8_TOLERANCE)


def test_a_model_folder_chooses_the_released_phrases():
    for row in stored_rows("phrases.jsonl"):
        prediction = Emphasizer(STORED / "model", **row["options"]).predict(row["text"])
        assert list(prediction.phrases) == row["phrases"], row
        assert [(span.start, span.end) for span in prediction.spans] == [
            (span["start"], span["end"]) for span in row["spans"]
        ]


@needs_torch
@pytest.mark.parametrize("name", ["run", "paper-run"])
def test_a_run_scores_as_released(name):
    assert_scores_as_released(STORED / name, name, 1e-4)


@needs_torch
def test_a_run_exports_to_the_released_scores(here):
    outcome = run("export", STORED / "run", "-o", "model")
    assert outcome.code == 0, outcome.err
    assert_scores_as_released(here / "model", "model", INT8_TOLERANCE)


@needs_torch
@pytest.mark.parametrize(("recipe", "name"), [("recipe.toml", "run"), ("paper.toml", "paper-run")])
def test_a_recipe_still_describes_its_finished_run(recipe, name, stored):
    outcome = run("train", recipe, "--name", name, "--runs", ".")
    assert outcome.code == 0, outcome.err
    assert (stored / name / "run.json").read_bytes() == (STORED / name / "run.json").read_bytes()


@needs_torch
def test_a_checkpoint_resumes_to_the_unbroken_runs_weights(stored):
    from safetensors.numpy import load_file

    outcome = run("train", "recipe.toml", "--name", "killed", "--runs", ".")
    assert outcome.code == 0, outcome.err
    assert " 24/" in outcome.err
    assert " 0/" not in outcome.err
    resumed, unbroken = (load_file(f"{name}/weights.safetensors") for name in ("killed", "run"))
    for name, weight in unbroken.items():
        np.testing.assert_allclose(resumed[name], weight, atol=1e-3, err_msg=name)
