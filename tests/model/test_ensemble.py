import json
import shutil

import pytest

from emphasize import Emphasizer
from emphasize.model.manifest import BUNDLED_MODEL
from tests.command_line import run
from tests.released import STORED

TEXT = "Why backups fail\nMost teams never test a restore"


def scores(*models, **options):
    return [word.score for word in Emphasizer(models, **options).predict(TEXT).words]


def validated(model, folder, score):
    """A copy of a model, with this validation score."""
    manifest = shutil.copytree(model, folder) / "model.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"validation_score": score}))
    return folder


def test_two_unlike_models_give_their_plain_or_weighted_mean(tmp_path):
    members = [
        validated(BUNDLED_MODEL, tmp_path / "bundled", 0.75),
        validated(STORED / "model", tmp_path / "tiny", 0.25),
    ]
    pairs = list(zip(*map(scores, members), strict=True))
    assert max(abs(a - b) for a, b in pairs) > 0.05
    assert scores(*members) == pytest.approx([(a + b) / 2 for a, b in pairs], abs=1e-5)
    weighted = [0.75 * a + 0.25 * b for a, b in pairs]
    assert scores(*members, weighted=True) == pytest.approx(weighted, abs=1e-5)


@pytest.mark.parametrize("score", [0.0, None, "high"])
def test_a_model_that_cant_be_weighed_is_named_with_both_remedies(score, here):
    members = (
        "--model",
        STORED / "model",
        "--model",
        validated(STORED / "model", here / "m", score),
    )
    outcome = run("text", TEXT, *members, "--weighted")
    outcome.fails(1, here / "m", "leave out --weighted", "data.validation_share")
    assert run("text", TEXT, *members).code == 0
