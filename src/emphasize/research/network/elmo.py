"""ELMo (Peters et al. 2018), reading the original `options.json` and HDF5 weights."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import h5py
import torch
from torch import Tensor, nn

from emphasize.research.network.batches import pad
from emphasize.research.network.heads import Highway, reverse_rows

_BEGIN_SENTENCE, _END_SENTENCE, _BEGIN_WORD, _END_WORD, _PADDING = range(256, 261)

State = tuple[Tensor, Tensor]  # an LSTM's output and cell


class Elmo(nn.Module):
    def __init__(self, options: dict[str, Any]) -> None:
        super().__init__()
        lstm = options["lstm"]
        self.width = 2 * lstm["projection_dim"]
        self.depth: int = lstm["n_layers"]
        self._has_residual = lstm["use_skip_connections"]
        self.characters = CharacterCnn(options["char_cnn"], lstm["projection_dim"])
        self.cells = nn.ModuleList(ProjectedLstm(lstm) for _ in range(2 * self.depth))

    def load_hdf5(self, path: Path) -> None:
        with h5py.File(path, "r") as file:
            weights = {name: torch.from_numpy(array) for name, array in self._renamed(file).items()}
        self.load_state_dict(weights)

    def forward(
        self, sentences: Sequence[Sequence[str]], states: dict[int, State] | None = None
    ) -> Tensor:
        """The word layer and each LSTM layer: [B, W, depth + 1, width].

        Sentences start from zero, unless the caller keeps `states` from one call to the next.
        """
        states = {} if states is None else states
        spelled = [
            [[_BEGIN_SENTENCE], *(list(word.encode()) for word in words), [_END_SENTENCE]]
            for words in sentences
        ]
        words = pad([self.characters(sentence) for sentence in spelled])
        mask = pad([torch.ones(len(row), dtype=torch.bool) for row in spelled]).to(words.device)
        directions = []
        for direction, inputs in enumerate((words, reverse_rows(words, mask))):
            layers = [inputs]
            for layer in range(self.depth):
                index = direction * self.depth + layer
                outputs, states[index] = self.cells[index](layers[-1], mask, states.get(index))
                layers.append(outputs + layers[-1] if layer and self._has_residual else outputs)
            directions.append([reverse_rows(x, mask) for x in layers] if direction else layers)
        return torch.cat([torch.stack(layers, dim=2) for layers in directions], dim=-1)[:, 1:-1]

    def _renamed(self, file: Any) -> dict[str, Any]:
        """TensorFlow's arrays under our names, and transposed to torch's layout."""
        arrays = {"characters.embedding.weight": file["char_embed"][()]}

        def add(name: str, weight: str, bias: str | None = None) -> None:
            arrays[f"{name}.weight"] = file[weight][()].T.copy()
            if bias:
                arrays[f"{name}.bias"] = file[bias][()]

        for i in range(len(self.characters.convolutions)):
            name = f"characters.convolutions.{i}"
            add(name, f"CNN/W_cnn_{i}", f"CNN/b_cnn_{i}")
            arrays[f"{name}.weight"] = arrays[f"{name}.weight"][..., 0]
        for i in range(len(self.characters.highways)):
            for ours, theirs in (("transform", "transform"), ("gate", "carry")):
                group = f"CNN_high_{i}"
                add(f"characters.highways.{i}.{ours}", f"{group}/W_{theirs}", f"{group}/b_{theirs}")
        add("characters.projection", "CNN_proj/W_proj", "CNN_proj/b_proj")
        for index in range(len(self.cells)):
            group = "RNN_{}/RNN/MultiRNNCell/Cell{}/LSTMCell".format(*divmod(index, self.depth))
            add(f"cells.{index}.gates", f"{group}/W_0", f"{group}/B")
            add(f"cells.{index}.projection", f"{group}/W_P_0")
        return arrays


class CharacterCnn(nn.Module):
    def __init__(self, options: dict[str, Any], width: int) -> None:
        super().__init__()
        self._word_length = options["max_characters_per_token"]
        self._activation = {"relu": torch.relu, "tanh": torch.tanh}[options["activation"]]
        inputs = options["embedding"]["dim"]
        filter_count = sum(count for _, count in options["filters"])
        self.embedding = nn.Embedding(_PADDING + 1, inputs)
        self.convolutions = nn.ModuleList(
            nn.Conv1d(inputs, count, size) for size, count in options["filters"]
        )
        self.highways = nn.Sequential(*(Highway(filter_count) for _ in range(options["n_highway"])))
        self.projection = nn.Linear(filter_count, width)

    def forward(self, words: Sequence[Sequence[int]]) -> Tensor:
        """Each word's bytes to [W, width]."""
        framed = ([_BEGIN_WORD, *word[: self._word_length - 2], _END_WORD] for word in words)
        ids = [row + [_PADDING] * (self._word_length - len(row)) for row in framed]
        embedded = self.embedding(torch.tensor(ids, device=self.embedding.weight.device)).mT
        pooled = torch.cat([convolve(embedded).amax(-1) for convolve in self.convolutions], dim=-1)
        projected: Tensor = self.projection(self.highways(self._activation(pooled)))
        return projected


class ProjectedLstm(nn.Module):
    """One direction of one layer. Torch's own LSTM can't clip its cell and its projection."""

    def __init__(self, options: dict[str, Any]) -> None:
        super().__init__()
        self._cell_clip, self._output_clip = options["cell_clip"], options["proj_clip"]
        self.gates = nn.Linear(2 * options["projection_dim"], 4 * options["dim"])
        self.projection = nn.Linear(options["dim"], options["projection_dim"], bias=False)

    def forward(self, inputs: Tensor, mask: Tensor, state: State | None) -> tuple[Tensor, State]:
        output, cell = state or (
            torch.zeros_like(inputs[:, 0]),
            inputs.new_zeros(len(inputs), self.projection.in_features),
        )
        outputs = []
        for word, is_real in zip(inputs.unbind(1), mask[..., None].unbind(1), strict=True):
            write, candidate, forget, show = self.gates(torch.cat([word, output], -1)).chunk(4, -1)
            new_cell = (forget + 1).sigmoid() * cell + write.sigmoid() * candidate.tanh()
            cell = torch.where(is_real, new_cell.clamp(-self._cell_clip, self._cell_clip), cell)
            new_output = self.projection(show.sigmoid() * cell.tanh())
            clipped = new_output.clamp(-self._output_clip, self._output_clip)
            output = torch.where(is_real, clipped, output)
            outputs.append(output)
        return torch.stack(outputs, dim=1), (output, cell)
