"""Settings with which a recipe can follow a paper to the letter."""

import pytest
import torch
from safetensors.torch import load_file

from emphasize.model.pieces import Window
from emphasize.research.network.heads import CharacterEncoder
from emphasize.research.training.recipe import CharacterRecipe


@pytest.mark.parametrize(("place", "index"), [({}, 3), ({"backward_at": "last"}, 6)])
def test_the_backward_state_is_read_at_the_chosen_character(place, index):
    encoder = CharacterEncoder(CharacterRecipe(embedding=3, units=2, layers=1, **place), 0.0)
    encoder.highway = torch.nn.Identity()
    stream = torch.tensor([list(b"we test it ")])
    (states,) = encoder.lstm(encoder.embedding(stream), stream >= 0)
    (words,) = encoder([Window(("we", "test", "it"), (0, 0, 0), "short", (), (), 0, slice(3))])
    torch.testing.assert_close(words[1], torch.cat([states[6, :2], states[index, 2:]]))


def test_sgd_steps_by_the_rate_times_the_clipped_gradient(workshop):
    def weights(rate):
        one_step = ["training.batch_size=99", "training.schedule=constant"]
        rates = [f"training.{part}_rate={rate}" for part in ("head", "encoder")]
        folder = workshop.train(
            "shuffle.toml",
            f"sgd-{rate}",
            "training.optimizer=sgd",
            *one_step,
            *rates,
            variant="control",
        )
        return torch.cat([w.flatten() for w in load_file(folder / "weights.safetensors").values()])

    # AdamW would move each of thousands of weights by the whole rate.
    assert 0 < (weights(0.2) - weights(0.1)).norm() <= 0.1 + 1e-4
