import json

import h5py
import numpy as np
import pytest
import torch

from emphasize.base.words import split_passage
from emphasize.model.loading import load_scorer
from emphasize.research.network.elmo import Elmo
from tests.command_line import run
from tests.shared import DATA, needs_shared

FIXTURE = DATA / "elmo-fixture"
BASELINE = "slides/slides-baseline.toml"


@pytest.fixture
def elmo():
    model = Elmo(json.loads((FIXTURE / "options.json").read_text()))
    model.load_hdf5(FIXTURE / "lm_weights.hdf5")
    return model.requires_grad_(False)


@needs_shared
def test_the_top_layer_matches_the_original_code(elmo):
    states = {}
    streams = json.loads((FIXTURE / "sentences.json").read_text())
    for step, sentences in enumerate(zip(*streams, strict=True)):
        outputs = elmo([sentence.split() for sentence in sentences], states)
        for stream, output in enumerate(outputs):
            with h5py.File(FIXTURE / f"lm_embeddings_{stream}.hdf5") as file:
                expected = np.concatenate(file[str(step)][()], axis=-1)
            np.testing.assert_allclose(output[: len(expected), -1], expected, rtol=1e-6, atol=1e-6)


@needs_shared
def test_the_character_encoder_matches_the_original_code(elmo):
    words = (FIXTURE / "vocab_test.txt").read_text("utf-8").split()
    marks = {"<S>": [256], "</S>": [257]}
    with h5py.File(FIXTURE / "elmo_token_embeddings.hdf5") as file:
        expected = torch.from_numpy(file["embedding"][()])
    actual = elmo.characters([marks.get(word, list(word.encode())) for word in words])
    torch.testing.assert_close(actual, expected, rtol=0, atol=1e-6)


@needs_shared
def test_the_baseline_trains_on_real_elmo_files(workshop):
    folder = workshop.train(BASELINE, "on-elmo", f"encoder.name={FIXTURE}", "head.lstm_units=8")
    scorer, short, long = (
        load_scorer([folder]),
        split_passage("go backup"),
        split_passage("a\nb c d"),
    )
    assert scorer.score([short, long])[0] == pytest.approx(scorer.score([short])[0], abs=1e-6)


def test_missing_elmo_files_are_explained(workshop):
    run(*workshop.arguments(BASELINE, "no-elmo")).fails(1, "ELMo", "options.json")
