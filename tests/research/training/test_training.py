import json
import os
import socket
import subprocess

import pytest
import torch
from safetensors.torch import load_file

from emphasize import Emphasizer
from emphasize.research.training import loop
from emphasize.research.training.checkpoint import Checkpoint
from emphasize.research.training.data import load_splits
from emphasize.research.training.losses import emphasis_loss
from emphasize.research.training.recipe import DataRecipe, LossRecipe
from tests.command_line import COMMAND, run
from tests.corpora import short_texts
from tests.research.workshop import LEARNING, TEACHER, record_of


def test_a_model_and_a_tagger_learn(workshop):
    words = Emphasizer(workshop.teacher).predict("we go to the backup of a network").words
    assert {word.text for word in words if word.score > 0.5} == {"backup", "network"}
    assert record_of(workshop.tagger)["report"]["B"]["f1"] > 0.9


def test_a_killed_run_resumes_to_the_same_weights(workshop, monkeypatch):
    save = Checkpoint.save

    def save_then_die(checkpoint):
        save(checkpoint)
        if checkpoint.progress.step == 20:
            raise KeyboardInterrupt

    unbroken, arguments = workshop.teacher, workshop.arguments(TEACHER, "killed", *LEARNING)
    with monkeypatch.context() as patch:
        patch.setattr(loop, "CHECKPOINT_SECONDS", 0)
        patch.setattr(Checkpoint, "save", save_then_die)
        assert run(*arguments).code == 130
    run(*arguments, "--set", "seed=1").fails(1, "another recipe")
    assert " 20/" in run(*arguments).err
    weights = [load_file(f / "weights.safetensors") for f in (unbroken, workshop.folder / "killed")]
    torch.testing.assert_close(*weights, rtol=0, atol=0)


def test_training_stops_when_validation_stops_improving(workshop):
    record = record_of(
        workshop.train(TEACHER, "patient", *LEARNING, "training.epochs=30", "training.patience=1")
    )
    assert record["best_epoch"] + 1 == record["epochs"] < 30


def test_a_finished_run_is_never_overwritten(workshop):
    assert workshop.teacher.exists()
    run(*workshop.arguments(TEACHER, "teacher")).fails(1, "another recipe")


def test_two_processes_train_together_on_loopback(workshop):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    # What `accelerate launch` sets, without a third process to import torch.
    environment = os.environ | {
        "MASTER_ADDR": "127.0.0.1",
        "MASTER_PORT": str(port),
        "WORLD_SIZE": "2",
        "ACCELERATE_USE_CPU": "true",
        "GLOO_SOCKET_IFNAME": "lo",
        "OMP_NUM_THREADS": "1",
    }
    command = [*COMMAND, *workshop.arguments(TEACHER, "pair", *LEARNING)]
    pair = [
        subprocess.Popen(command, env=environment | {"RANK": rank, "LOCAL_RANK": rank})
        for rank in "01"
    ]
    try:
        assert [process.wait(240) for process in pair] == [0, 0]
    finally:
        for process in pair:
            process.kill()
    record = record_of(workshop.folder / "pair")
    assert record["processes"] == 2
    assert record["validation_score"] > 0.75


def test_own_labels_train(workshop, here):
    labels = ({"text": f"go backup {n}", "spans": [{"start": 3, "end": 9}]} for n in range(9))
    (here / "labels.jsonl").write_text("\n".join(map(json.dumps, labels)))
    record = record_of(workshop.train(TEACHER, "own", "data.corpora=['labels.jsonl']"))
    assert record["items"] == {"labels.jsonl": {"train": 9, "validation": 0}}


def test_dev_items_are_kept_out_of_training(tmp_path):
    (tmp_path / "semeval20").mkdir()
    (tmp_path / "semeval20/train.txt").write_text(short_texts(10, 0))
    (tmp_path / "semeval20/dev.txt").write_text(short_texts(3, 0))
    (splits,) = load_splits(DataRecipe(corpora=["semeval20"], validation_share=0), tmp_path, 0)
    assert len(splits.train) == 7


def test_shuffled_labels_follow_their_words_or_stay(workshop):
    def pairs(way):
        (splits,) = load_splits(
            DataRecipe(corpora=["semeval20"], shuffle_words=way), workshop.data, 0
        )
        return [list(zip(item.passage.word_texts, item.gold, strict=True)) for item in splits.train]

    plain, moved, stayed = map(pairs, ("no", "with-labels", "labels-stay"))
    assert plain != moved != stayed != plain
    assert list(map(sorted, moved)) == list(map(sorted, plain))
    assert [[share for _, share in row] for row in stayed] == [
        [share for _, share in row] for row in plain
    ]


@pytest.mark.parametrize("recipe", [LossRecipe(), LossRecipe(type="kl"), LossRecipe(listwise=1)])
def test_a_loss_is_least_where_scores_equal_shares(recipe):
    shares, mask = torch.tensor([[0.1, 0.7, 0.4, 0.0]]), torch.tensor([[True, True, True, False]])
    odds = shares.logit(eps=0.01).requires_grad_()
    logits = torch.stack([0 * odds, odds], -1) if recipe.type == "kl" else odds[..., None]
    emphasis_loss(recipe, logits, shares, mask).backward()
    assert odds.grad.abs().max() < 1e-6
