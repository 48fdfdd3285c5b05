"""The network that training begins with: a pretrained encoder, a run, or an exported model."""

from typing import Any

from emphasize.model.manifest import (
    ENCODER_FILE,
    MANIFEST_FILE,
    MODEL_FORMAT,
    is_run,
    model_folder,
    read_versioned,
)
from emphasize.research.export.restore import restore_weights
from emphasize.research.network.network import Network
from emphasize.research.training.recipe import Recipe
from emphasize.research.training.runs import load_weights, read_run


def starting_network(recipe: Recipe) -> tuple[Network, dict[str, Any]]:
    """The network, and what the run's record says of its origin. A presenter head may be new."""
    if recipe.start_from is None:
        return Network(recipe), {}
    folder = model_folder(recipe.start_from)
    if is_run(folder):
        record = read_run(folder)
    else:
        manifest = read_versioned(folder / MANIFEST_FILE, MODEL_FORMAT, ["run"])
        record = manifest["run"] | {"repositories": manifest.get("repositories", {})}
    # A format-1 model doesn't hold its encoder's shape, which then comes from the hub.
    network = Network(recipe, saved=folder if (folder / ENCODER_FILE).exists() else None)
    has_presenter = "presenter" in record["recipe"]
    if not is_run(folder):
        restore_weights(network, folder, has_presenter)
    elif has_presenter:
        load_weights(network, folder)
    else:
        new_head, network.presenter = network.presenter, None
        load_weights(network, folder)
        network.presenter = new_head
    return network, {"started_from": record}
