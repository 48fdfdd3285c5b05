import json
import random
import shutil

import numpy as np
import pytest

from emphasize import Emphasizer
from emphasize.research.presenter.data import load_presenter_splits
from emphasize.research.training.recipe import PresenterRecipe
from tests.command_line import run
from tests.released import STORED

TEXT = "we go to the 42 network of a backup it is"


def write_labels(path, count, seed=0):
    """This presenter marks "42" with the word after it, which readers don't."""
    draw, records = random.Random(seed), []
    for number in range(count):
        words = draw.choices(["we", "go", "to", "it", "is", "backup", "network"], k=9)
        place = draw.randrange(1, 7)
        words[place : place + 2] = ["42", draw.choice(["backup", "network"])]
        start = len(" ".join(words[:place])) + 1
        span = {"start": start, "end": start + 3 + len(words[place + 1])}
        records.append({"text": " ".join(words), "spans": [span], "source": f"{number % 9}/decks"})
    path.write_text("\n".join(map(json.dumps, records)))
    return path


@pytest.fixture(scope="module")
def readers(workshop):
    assert run("export", workshop.teacher, "-o", workshop.folder / "readers").code == 0
    return workshop.folder / "readers"


@pytest.fixture(scope="module")
def presenter(workshop, readers):
    labels = write_labels(workshop.folder / "presenter.jsonl", 90)
    folder = workshop.train(
        "presenter.toml",
        "presenter",
        f"start_from={readers}",
        f"distillation.teachers=['{readers}']",
        f"presenter.labels={{authors=['{labels}'], editor=['{labels}']}}",
        "presenter.thresholds.short.first_floor=0.4",
        *("training.epochs=4", "training.batch_size=8", "training.head_rate=0.01"),
    )
    assert run("export", folder).code == 0
    return folder


def values(model, field, text=TEXT, **options):
    return [getattr(word, field) for word in Emphasizer(model, **options).predict(text).words]


def test_a_presenter_learns_whole_phrases_and_keeps_the_readers_scores(presenter, readers):
    assert Emphasizer(presenter / "model").predict(TEXT).phrases == ["42 network"]
    assert values(presenter / "model", "score") == pytest.approx(values(readers, "score"), abs=0.2)
    assert values(presenter / "model", "priority") == pytest.approx(
        values(presenter, "priority"), abs=0.05
    )


def test_under_the_readers_taste_priority_is_the_score(presenter):
    model = presenter / "model"
    assert values(model, "priority", taste="readers") == values(model, "score")
    assert values(model, "priority") != values(model, "score")


def test_a_line_break_changes_nothing_in_short_text(presenter):
    broken = TEXT.replace(" of", "\nof")
    assert values(presenter / "model", "priority", broken) == values(
        presenter / "model", "priority"
    )


def test_an_ensemble_takes_priorities_from_the_members_that_have_them(presenter, readers):
    assert values([readers, presenter], "priority") == values(presenter, "priority")


def test_thresholds_come_from_the_manifest(presenter, here):
    manifest = json.loads((presenter / "model/model.json").read_text())
    assert manifest["thresholds"]["presenter"]["short"]["first_floor"] == 0.4
    shutil.copytree(presenter / "model", "model")
    manifest["thresholds"]["presenter"]["short"]["first_floor"] = 1
    (here / "model/model.json").write_text(json.dumps(manifest))
    assert Emphasizer("model").predict(TEXT).phrases == []
    manifest["thresholds"]["presenter"]["short"]["first_floor"] = "high"
    (here / "model/model.json").write_text(json.dumps(manifest))
    run("text", TEXT, "--model", "model").fails(1, "model.json")


def test_training_goes_on_from_an_exported_model(workshop, presenter):
    labels = workshop.folder / "presenter.jsonl"
    again = workshop.train(
        "presenter.toml",
        "presenter-again",
        f"start_from={presenter / 'model'}",
        f"presenter.labels={{authors=['{labels}'], editor=['{labels}']}}",
        "training.epochs=0",
    )
    for field in ("score", "priority"):
        np.testing.assert_allclose(values(again, field), values(presenter, field), atol=0.03)


def test_a_model_of_another_shape_is_refused(workshop):
    arguments = workshop.arguments("teachers/teacher-minilm.toml", "misfit")
    run(*arguments, "--set", f"start_from={STORED / 'model'}").fails(1, "doesn't fit")


def test_splits_keep_owners_together_and_dev_text_out(tmp_path):
    train, dev = write_labels(tmp_path / "a.jsonl", 90), write_labels(tmp_path / "dev.jsonl", 9)
    recipe = PresenterRecipe(
        labels={"authors": [str(train)], "editor": [str(train)]},
        dev=[str(dev)],
        validation_share=0.3,
        repeats={str(train): 2},
    )
    splits = load_presenter_splits(recipe, tmp_path, set())
    held = splits.validation[str(train)]
    assert held
    assert len(splits.train) == 2 * (81 - len(held))
    assert {item.owner for item in held}.isdisjoint(item.owner for item in splits.train)
    assert all(item.presenter_tags.keys() == {"authors", "editor"} for item in splits.train)
