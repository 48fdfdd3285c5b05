import shutil

import pytest
from tokenizers import Tokenizer

from emphasize.base.words import split_passage
from emphasize.model.loading import load_scorer
from emphasize.model.normalization import normalize
from emphasize.model.pieces import PieceCutter
from tests.command_line import run
from tests.research.workshop import TEXT


def test_stored_frozen_layers_change_no_score(workshop, tmp_path):
    scorer = load_scorer(
        [workshop.train("short.toml", "top", variant="roberta-dense-last", family="roberta")]
    )
    expected = scorer.score([split_passage(TEXT)])[0]
    assert scorer.network.encoder.store_frozen_states(tmp_path, "fp32")
    assert scorer.score([split_passage(TEXT)])[0] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("family", ["bert", "roberta", "xlnet"])
def test_pieces_are_the_tokenizers_own_for_running_text(family, workshop):
    source = (workshop.encoder(family) / "tokenizer.json").read_text()
    (window,) = PieceCutter(source, 64).windows(normalize(split_passage("backup of Ransomware")))
    assert list(window.piece_ids) == Tokenizer.from_str(source).encode(" backup of Ransomware").ids


@pytest.mark.parametrize(
    "name", ["run.json", "encoder.json", "tokenizer.json", "weights.safetensors"]
)
def test_a_broken_run_is_named(name, workshop, here):
    shutil.copytree(workshop.teacher, "run")
    (here / "run" / name).write_text("{}")
    run("text", "go", "--model", "run").fails(1, here / "run")
