import pytest
import torch
from safetensors.torch import load_file

from emphasize.base.words import split_passage
from emphasize.model.features import Feature, word_features
from emphasize.model.loading import load_scorer
from emphasize.model.normalization import normalize
from emphasize.model.pieces import PieceCutter
from emphasize.research.training.recipe import TreeRecipe
from emphasize.research.trees.forest import Forest, grow
from emphasize.research.trees.word_columns import WordColumns
from tests.command_line import run

SLIDE = split_passage("we go to the backup\nit is a checksum of the network", "slide")
SHORT = split_passage("we restore it to the network")


@pytest.fixture
def planted(workshop):
    """Gives the teacher trees, with this share of the score."""

    def plant(name, share, *overrides):
        settings = (f"start_from={workshop.teacher}", "training.epochs=0", f"trees.share={share}")
        return workshop.train("readers.toml", name, *settings, "trees.count=60", *overrides)

    return plant


def features_of(text, workshop, kind=None):
    cutter = PieceCutter((workshop.encoder("bert") / "tokenizer.json").read_text(), 64)
    return torch.from_numpy(word_features(*cutter.windows(normalize(split_passage(text, kind)))))


@pytest.mark.parametrize(("seed", "depth"), [(0, 1), (1, 3), (2, 6)])
def test_the_forest_scores_as_lightgbm_does(seed, depth):
    torch.manual_seed(seed)
    # Whole numbers round zero meet LightGBM's thresholds of plus and minus 1e-35.
    columns = torch.cat([torch.randn(900, 4), torch.randint(-1, 2, (900, 4)).float()], dim=1)
    shares = (columns @ torch.randn(8)).sigmoid()
    recipe = TreeRecipe(count=40, depth=depth)
    booster, forest = grow(recipe, columns, shares, seed), Forest(recipe)
    forest.load_booster(booster)
    assert forest(columns).tolist() == pytest.approx(booster.predict(columns.numpy()), abs=1e-3)


def test_too_few_words_to_split_on_give_their_mean():
    forest = Forest(TreeRecipe(count=5))
    forest.fit(torch.eye(4), torch.tensor([0.0, 0.0, 0.0, 1.0]), seed=0)
    assert forest(torch.eye(4)).tolist() == pytest.approx([0.25] * 4, abs=1e-3)


def test_named_features_are_the_columns_that_they_name(workshop):
    features = features_of("Go backup\nwe ,", workshop, "slide")
    assert features[:, Feature.LENGTH].argsort(stable=True).tolist() == [3, 0, 2, 1]
    assert features[:, Feature.CAPITAL].tolist() == [1, 0, 0, 0]
    assert features[:, Feature.PUNCTUATION].tolist() == [0, 0, 0, 1]
    assert features[:, Feature.OPENS_LINE].tolist() == [1, 0, 1, 0]
    assert features[:, Feature.ON_SLIDE].all()
    assert not features_of("Go backup", workshop)[:, Feature.ON_SLIDE].any()


def test_neighbours_end_with_the_line(workshop):
    features = features_of("go backup\nnetwork we", workshop)
    columns = WordColumns(4)(torch.randn(4, 4), features)
    lengths = features[:, Feature.LENGTH].tolist()
    _, before, after, _ = (side[:, 0].tolist() for side in columns[:, -20:].chunk(4, dim=1))
    assert before == pytest.approx([-1, lengths[0], -1, lengths[2]], abs=1e-3)
    assert after == pytest.approx([lengths[1], -1, lengths[3], -1], abs=1e-3)


def test_trees_learn_and_leave_the_network_as_it_was(planted, workshop):
    folder = planted("only-trees", 1.0)
    (scores,) = load_scorer([folder]).score([SLIDE])
    marked = {word for word, score in zip(SLIDE.word_texts, scores, strict=True) if score > 0.5}
    assert marked == {"backup", "checksum", "network"}
    weights = [load_file(f / "weights.safetensors") for f in (workshop.teacher, folder)]
    torch.testing.assert_close(*weights, rtol=0, atol=0)


def test_each_kind_gets_its_share_of_the_trees(planted, workshop):
    folders = (
        workshop.teacher,
        planted("only-trees", 1.0),
        planted("quarter", "{slide=0.25,short=0}"),
    )
    network, trees, mixed = (load_scorer([folder]).score([SLIDE, SHORT]) for folder in folders)
    expected = [0.75 * a + 0.25 * b for a, b in zip(network[0], trees[0], strict=True)]
    assert mixed[0] == pytest.approx(expected, abs=1e-6)
    assert mixed[1] == pytest.approx(network[1], abs=1e-6)


def test_exported_trees_agree_with_their_run_at_any_length(planted):
    folder = planted("only-trees", 1.0)
    assert run("export", folder).code == 0
    passages = [SLIDE, SHORT, *map(split_passage, ["go", "go backup", "we restore it\n" * 90])]
    exported, original = (load_scorer([f]).score(passages) for f in (folder / "model", folder))
    for ours, theirs in zip(exported, original, strict=True):
        assert ours == pytest.approx(theirs, abs=1e-4)


def test_the_card_names_every_stage_and_its_data(planted):
    folder = planted("slides-only", 0.5, "data.corpora=['cad21']")
    assert run("export", folder).code == 0
    card = (folder / "model/README.md").read_text()
    assert card.index("teacher-minilm.toml") < card.index("readers.toml")
    assert "`semeval20`" in card
    assert "60 boosted trees" in card


def test_a_run_without_its_trees_is_named(planted):
    folder = planted("felled", 0.5)
    (folder / "trees.safetensors").unlink()
    run("text", "go", "--model", folder).fails(1, "trees.safetensors")
