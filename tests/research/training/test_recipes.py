import json

import pytest

from emphasize.model.loading import load_scorer
from emphasize.research.analysis import paper_figures
from emphasize.research.evaluation.corpora import CORPORA
from emphasize.research.training.recipe import KeyphraseRecipe, Recipe, validate
from emphasize.research.training.recipe_files import read_variants
from tests.command_line import run
from tests.research.tiny import family_of
from tests.research.workshop import RECIPES

EVERY_RECIPE = {
    "-".join(filter(None, [path.stem, variant])): (path, variant, tables)
    for path in sorted(RECIPES.rglob("*.toml"))
    for variant, tables in read_variants(path).items()
}


def design_choices(tables):
    """What a recipe asks of the code: its network's shape, its encoder, and each of its keys."""
    encoder, head, features = (tables.get(name, {}) for name in ("encoder", "head", "features"))
    parts = (encoder.get("sentence_view"), encoder.get("mixes"), tables.get("characters"))
    parts += (head.get("lstm_units"), head.get("attention"))
    yield "network", *map(bool, parts), *(name for name in sorted(features) if features[name])
    depth = encoder.get("trained_layers", "all")
    yield "encoder", family_of(encoder["name"]), depth if depth in (0, "all") else "some"
    yield "loss", tables.get("loss", {}).get("type", "bce")
    yield from (("corpus", name) for name in tables["data"]["corpora"])
    for name, table in tables.items():
        yield from ((name, key) for key in (table if isinstance(table, dict) else [None]))


def one_of_each_architecture():
    """The recipes that make a choice which no earlier one made. Two have tests of their own."""
    seen = set()
    for name, (_, _, tables) in EVERY_RECIPE.items():
        has_own_test = tables.keys() & {"keyphrase_data", "presenter"}
        if not has_own_test and (new := set(design_choices(tables)) - seen):
            seen |= new
            yield name


def test_every_row_of_both_papers_has_a_recipe():
    assert len(paper_figures.SHORT) == 24
    assert {
        *paper_figures.SHORT,
        *paper_figures.SLIDES,
        *paper_figures.SENTENCES,
    } <= EVERY_RECIPE.keys()


def test_every_recipe_is_valid():
    for path, _, tables in EVERY_RECIPE.values():
        schema = KeyphraseRecipe if "keyphrase_data" in tables else Recipe
        assert validate(schema, tables, path).description, path


@pytest.mark.parametrize("name", list(one_of_each_architecture()))
def test_a_recipe_trains_saves_reloads_and_scores_alike_alone_and_padded(name, workshop):
    path, variant, tables = EVERY_RECIPE[name]
    shrunk = ["encoder.type=transformer"]
    if tables.get("head", {}).get("lstm_units"):
        shrunk.append("head.lstm_units=8")
    if "characters" in tables:
        shrunk += ["characters.units=4", f"features.pos={workshop.pipeline}"]
    if "keyphrases" in tables.get("features", {}):
        shrunk.append(f"features.keyphrases={workshop.tagger}")
    if "distillation" in tables:
        shrunk += [
            f"distillation.teachers=['{workshop.teacher}']",
            "distillation.weights=[1]",
        ]
    if "start_from" in tables:
        shape = ["head.lstm_units=96", "encoder.layers=[-1]", "encoder.mixes=0"]
        shrunk += [f"start_from={workshop.teacher}", *shape]
    family = family_of(tables["encoder"]["name"])
    folder = workshop.train(path, path.stem, *shrunk, variant=variant, family=family)

    result = json.loads((workshop.folder / f"results/{name}.json").read_text())
    scorer = load_scorer([folder])
    for item, recorded in zip(
        CORPORA[result["corpus"]].read(workshop.data, "dev"), result["scores"], strict=True
    ):
        assert scorer.score([item.passage])[0] == pytest.approx(recorded, abs=1e-5)
    assert len({score for row in result["scores"] for score in row}) > 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[", "not valid TOML"),
        ('extends = "a.toml"', "extends itself"),
        ("format = 2", "format"),
        (f"extends = '{RECIPES}/readers.toml'\ntraining.epoks = 1", "training.epoks"),
        (f"extends = '{RECIPES}/ablation.toml'\ngrid = []\ntraining.epochs = 0", "start_from"),
        (f"extends = '{RECIPES}/keyphrases.toml'\ntraining.epochs = 0", "epochs"),
        (f"extends = '{RECIPES}/readers.toml'\nencoder.type = 'elmo'", "elmo"),
        (f"extends = '{RECIPES}/readers.toml'\ntrees.share = {{poem = 1}}", "trees.share"),
        (
            f"extends = '{RECIPES}/student-short.toml'\n"
            "distillation.weights = [{short = 1}, {short = 1}]",
            "a teacher each",
        ),
    ],
)
def test_a_faulty_recipe_is_named(text, cause, here):
    (here / "a.toml").write_text(text)
    run("train", "a.toml").fails(1, "a.toml", cause)


def test_a_grid_lists_its_variants():
    run("train", RECIPES / "short.toml").fails(2, "roberta-dense-all")
