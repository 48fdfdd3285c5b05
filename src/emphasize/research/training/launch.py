"""Starting whatever a recipe describes, without overwriting a finished run."""

from pathlib import Path
from typing import Any

from emphasize.base.errors import ModelError
from emphasize.model.manifest import RUN_FILE
from emphasize.research.keyphrases.train import train_tagger
from emphasize.research.training.recipe import KeyphraseRecipe, Recipe, validate
from emphasize.research.training.recipe_files import Tables
from emphasize.research.training.runs import read_run
from emphasize.research.training.train import train


def launch(
    tables: Tables, source: Path, data: Path, folder: Path, results: Path, origin: dict[str, Any]
) -> dict[str, Any]:
    """Train into `folder`, and return the run's record."""
    schema = KeyphraseRecipe if "keyphrase_data" in tables else Recipe
    recipe = validate(schema, tables, source)
    if (folder / RUN_FILE).exists():
        record = read_run(folder)
        if validate(schema, record["recipe"], folder / RUN_FILE) != recipe:
            raise ModelError(f"{folder} holds a run of another recipe; delete it or give --name.")
        return record
    if isinstance(recipe, KeyphraseRecipe):
        return train_tagger(recipe, data, folder, results, origin)
    assert isinstance(recipe, Recipe)
    return train(recipe, data, folder, results, origin)
