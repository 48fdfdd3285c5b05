"""Boosted trees: grown by LightGBM, then kept and walked as tensors, which export to ONNX."""

from typing import Any

import torch
from torch import Tensor, nn

from emphasize.base.errors import needs_extra
from emphasize.research.training.recipe import TreeRecipe

_BOOSTING = {
    "objective": "cross_entropy",
    "min_data_in_leaf": 50,
    "lambda_l2": 10,
    "feature_fraction": 0.3,
    "bagging_fraction": 0.7,
    "bagging_freq": 1,
    "max_bin": 63,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,  # it takes seconds, and gives the same trees on any number of cores
    "verbose": -1,
}


class Forest(nn.Module):
    """Each tree is stored complete, a level at a time, so node n's children are 2n and 2n + 1."""

    def __init__(self, recipe: TreeRecipe) -> None:
        super().__init__()
        self.recipe = recipe
        self.levels = nn.ModuleList(_Level(recipe.count, 2**i) for i in range(recipe.depth))
        self.leaves = nn.Buffer(torch.zeros(recipe.count, 2**recipe.depth, dtype=torch.float16))

    def fit(self, columns: Tensor, shares: Tensor, seed: int) -> None:
        self.load_booster(grow(self.recipe, columns, shares, seed))

    def load_booster(self, booster: Any) -> None:
        for tree, grown in enumerate(booster.dump_model()["tree_info"]):
            self._copy_node(grown["tree_structure"], tree, depth=0, place=0)

    def forward(self, columns: Tensor) -> Tensor:
        """[W, columns] to a score for each word."""
        columns = columns.T
        places = torch.zeros_like(columns[:1], dtype=torch.int64).expand(self.recipe.count, -1)
        for level in self.levels:
            places = level(columns, places)
        return self.leaves.gather(1, places).float().sum(0).sigmoid()

    def _copy_node(self, node: dict[str, Any], tree: int, depth: int, place: int) -> None:
        if "leaf_value" in node:
            # Whichever way the unused levels below it lead, they end at this value.
            below = 2 ** (self.recipe.depth - depth)
            self.leaves[tree, place * below : (place + 1) * below] = node["leaf_value"]
            return
        level: Any = self.levels[depth]
        level.columns[tree, place] = node["split_feature"]
        level.thresholds[tree, place] = _rounded_down(node["threshold"])
        for turn, side in enumerate(("left_child", "right_child")):
            self._copy_node(node[side], tree, depth + 1, 2 * place + turn)


class _Level(nn.Module):
    def __init__(self, trees: int, nodes: int) -> None:
        super().__init__()
        self.columns = nn.Buffer(torch.zeros(trees, nodes, dtype=torch.uint8))
        self.thresholds = nn.Buffer(torch.zeros(trees, nodes))

    def forward(self, columns: Tensor, places: Tensor) -> Tensor:
        """Where each word goes next in each tree: [trees, W]."""
        values = columns.gather(0, self.columns.gather(1, places).long())
        return places + places + (values > self.thresholds.gather(1, places)).long()


def grow(recipe: TreeRecipe, columns: Tensor, shares: Tensor, seed: int) -> Any:
    with needs_extra("train"):
        import lightgbm
    shape = {"max_depth": recipe.depth, "num_leaves": 2**recipe.depth}
    settings = _BOOSTING | shape | {"learning_rate": recipe.rate, "seed": seed}
    return lightgbm.train(settings, lightgbm.Dataset(columns.numpy(), shares.numpy()), recipe.count)


def _rounded_down(threshold: float) -> Tensor:
    """To single precision. Rounding up could move a value that is just above it to the left."""
    single = torch.tensor(threshold)
    return single.nextafter(torch.tensor(-torch.inf)) if float(single) > threshold else single
