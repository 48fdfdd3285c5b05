import json

import pytest

from emphasize.base.words import split_passage
from emphasize.model.loading import load_scorer
from emphasize.research.evaluation.items import Item
from emphasize.research.training import distillation
from emphasize.research.training.recipe import DistillationRecipe
from tests.research.workshop import TEACHER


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
