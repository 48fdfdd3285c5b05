import json
import os
import shutil
import subprocess
import sys

import pytest
import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer

from emphasize import Emphasizer
from emphasize.base.words import split_passage
from emphasize.model.loading import load_scorer
from emphasize.model.normalization import normalize
from emphasize.model.pieces import PieceCutter
from emphasize.research.evaluation.items import Item
from emphasize.research.keyphrases.report import tag_report
from emphasize.research.network.wide_lstm import run_lstms
from emphasize.research.training import distillation, loop
from emphasize.research.training.checkpoint import Checkpoint
from emphasize.research.training.data import load_splits
from emphasize.research.training.dropout import dropout
from emphasize.research.training.losses import emphasis_loss
from emphasize.research.training.recipe import DataRecipe, DistillationRecipe, LossRecipe
from tests.command_line import run
from tests.corpora import short_texts
from tests.research.training.conftest import LEARNING

TEACHER = "teachers/teacher-minilm.toml"
TEXT = "we go to the backup\nit is a checksum of the network"


def record_of(folder):
    return json.loads((folder / "run.json").read_text())


def scores(*models, **options):
    return [word.score for word in Emphasizer(models, **options).predict(TEXT).words]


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
    launcher = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--master-addr=127.0.0.1",
    ]
    environment = os.environ | {
        "ACCELERATE_USE_CPU": "true",
        "GLOO_SOCKET_IFNAME": "lo",
        "OMP_NUM_THREADS": "1",
    }
    command = [*launcher, "-m", "emphasize", *workshop.arguments(TEACHER, "pair", *LEARNING)]
    subprocess.run(command, env=environment, check=True, timeout=240)
    record = record_of(workshop.folder / "pair")
    assert record["processes"] == 2
    assert record["validation_score"] > 0.75


def test_own_labels_train(workshop, here):
    labels = ({"text": f"go backup {n}", "spans": [{"start": 3, "end": 9}]} for n in range(9))
    (here / "labels.jsonl").write_text("\n".join(map(json.dumps, labels)))
    record = record_of(workshop.train(TEACHER, "own", "data.corpora=['labels.jsonl']"))
    assert record["items"] == {"labels.jsonl": {"train": 9, "validation": 0}}


@pytest.mark.parametrize("family", ["bert", "roberta", "xlnet", "modernbert"])
def test_an_export_agrees_with_its_run(family, workshop):
    folder = workshop.train(TEACHER, f"exported-{family}", *LEARNING, family=family)
    outcome = run("export", folder, "--data", workshop.data)
    assert outcome.code == 0, outcome.err
    assert scores(folder / "model") == pytest.approx(scores(folder), abs=0.05)
    assert "semeval20" in (folder / "model/README.md").read_text()


def test_a_run_and_an_export_make_an_ensemble(workshop):
    members = [workshop.train(TEACHER, "weak", "data.validation_share=0.2"), workshop.teacher]
    weights = [record_of(member)["validation_score"] for member in members]
    run("export", members[1])
    members[1] /= "model"
    pairs = list(zip(*map(scores, members), strict=True))
    assert scores(*members) == pytest.approx([(a + b) / 2 for a, b in pairs], abs=1e-5)
    weighted = [(a * weights[0] + b * weights[1]) / sum(weights) for a, b in pairs]
    assert scores(*members, weighted=True) == pytest.approx(weighted, abs=1e-5)


def test_what_the_core_cant_run_is_not_exported(workshop):
    folder = workshop.train("slides/slides-hierarchical.toml", "two-views")
    run("export", folder).fails(1, "sentence view")
    assert not (folder / "model").exists()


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


def test_teachers_score_once_and_never_see_held_out_text(workshop, tmp_path, monkeypatch):
    texts = ["unlabelled/slides.jsonl", "unlabelled/short.jsonl"]
    recipe = DistillationRecipe(teachers=[str(workshop.teacher)], text=texts, teacher_share=0.25)
    labelled = Item(split_passage("go backup"), ("0", "1"), (1.0, 0.0))
    arguments = (recipe, [labelled], {"itisachecksum"}, workshop.data, tmp_path)
    smoothed, taught = items = distillation.distilled_items(*arguments)
    first, second = load_scorer([workshop.teacher]).score([labelled.passage])[0]
    assert smoothed.gold == pytest.approx([0.75 + first / 4, second / 4], abs=1e-6)
    assert taught.passage.text == "go to backup\nwe restore it"
    monkeypatch.setattr(distillation, "load_scorer", None)
    assert distillation.distilled_items(*arguments) == items


def test_each_kind_is_taught_by_its_own_teachers_and_text_is_capped(workshop, tmp_path):
    other = workshop.train(TEACHER, "weak", "data.validation_share=0.2")
    slides = (json.dumps({"lines": ["go", f"backup {n}"]}) for n in range(6))
    (tmp_path / "text.jsonl").write_text("\n".join(slides))
    recipe = DistillationRecipe(
        teachers=[str(workshop.teacher), str(other)],
        weights=[1, {"short": 3}],
        text=["unlabelled/short.jsonl", str(tmp_path / "text.jsonl")],
        most_text={"slide": 2},
    )
    items = distillation.distilled_items(recipe, [], set(), workshop.data, tmp_path)
    passages = [item.passage for item in items]
    assert [p.text for p in passages] == ["go\nbackup 0", "go\nbackup 3", "it is a checksum"]
    first, second = (load_scorer([run]).score(passages) for run in (workshop.teacher, other))
    mixed = [(a + 3 * b) / 4 for a, b in zip(first[2], second[2], strict=True)]
    for item, expected in zip(items, [*first[:2], mixed], strict=True):
        assert item.gold == pytest.approx(expected, abs=1e-5)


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


def test_quick_dropout_drops_the_right_share_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = dropout(torch.ones(333, 301), 0.3)
    assert (float((dropped == 0).float().mean()), float(dropped.mean())) == pytest.approx(
        (0.3, 1), abs=0.01
    )


def test_the_tag_report_averages_both_ways():
    report = tag_report(["BIOO"], ["BOOO"])
    assert (report["macro"]["f1"], report["weighted"]["f1"]) == pytest.approx((0.6, 0.65))


def test_the_wide_lstm_gives_torchs_outputs_and_gradients():
    torch.manual_seed(0)
    lstms = torch.nn.ModuleList(torch.nn.LSTM(6, 4, batch_first=True) for _ in range(2))
    inputs, targets = torch.randn(2, 3, 5, 6, requires_grad=True), torch.randn(2, 3, 5, 4)
    ours = torch.stack(run_lstms(lstms, inputs))
    theirs = torch.stack([lstm(rows)[0] for lstm, rows in zip(lstms, inputs, strict=True)])
    torch.testing.assert_close(ours, theirs)
    gradients = (
        torch.autograd.grad(x, [inputs, *lstms.parameters()], targets) for x in (ours, theirs)
    )
    torch.testing.assert_close(*gradients)


@pytest.mark.parametrize(
    "name", ["run.json", "encoder.json", "tokenizer.json", "weights.safetensors"]
)
def test_a_broken_run_is_named(name, workshop, here):
    shutil.copytree(workshop.teacher, "run")
    (here / "run" / name).write_text("{}")
    run("text", "go", "--model", "run").fails(1, here / "run")
