"""The parts above the encoder. None of them reads padding."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import log

import torch
from torch import Tensor, nn

from emphasize.model.pieces import Window
from emphasize.research.network.batches import pad
from emphasize.research.training.recipe import CharacterRecipe, HeadRecipe


class BiLstm(nn.Module):
    """[B, T, inputs] to [B, T, 2 * units].

    Each row is reversed within its own length for the backward pass. Packed sequences would give
    the same result, but lose the CPU's fused kernel and don't export.
    """

    def __init__(self, inputs: int, units: int, layers: int = 1, dropout: float = 0.0) -> None:
        super().__init__()
        widths = [inputs] + [2 * units] * (layers - 1)
        self.forwards = nn.ModuleList(nn.LSTM(width, units, batch_first=True) for width in widths)
        self.backwards = nn.ModuleList(nn.LSTM(width, units, batch_first=True) for width in widths)
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        for depth, pair in enumerate(zip(self.forwards, self.backwards, strict=True)):
            if depth:
                states = self.dropout(states)
            inputs = (states, reverse_rows(states, mask))
            onward, backward = (lstm(rows)[0] for lstm, rows in zip(pair, inputs, strict=True))
            states = torch.cat([onward, reverse_rows(backward, mask)], dim=-1)
        return states


def reverse_rows(rows: Tensor, mask: Tensor) -> Tensor:
    """Reverse each row of [B, T, D] within its own length."""
    steps = torch.arange(rows.shape[1], device=rows.device)
    mirrored = torch.where(mask, mask.sum(1, keepdim=True) - 1 - steps, steps)
    return rows.gather(1, mirrored[..., None].expand_as(rows))


class WordAttention(nn.Module):
    """The slides paper's attention: each word is scaled by a softmax over the window."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.energy = nn.Sequential(
            nn.Linear(width, width), nn.Tanh(), nn.Linear(width, 1, bias=False)
        )

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        energy: Tensor = self.energy(states).float().masked_fill(~mask[..., None], -torch.inf)
        return states * energy.softmax(dim=1)


class Highway(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.transform = nn.Linear(width, width)
        self.gate = nn.Linear(width, width)

    def forward(self, states: Tensor) -> Tensor:
        gate = torch.sigmoid(self.gate(states))
        return gate * torch.relu(self.transform(states)) + (1 - gate) * states


class CharacterEncoder(nn.Module):
    """A BiLSTM over a window's whole stream of UTF-8 bytes, read once a word in each direction."""

    def __init__(self, recipe: CharacterRecipe, dropout: float) -> None:
        super().__init__()
        self.width = 2 * recipe.units
        self.backward_at = recipe.backward_at
        self.embedding = nn.Embedding(256, recipe.embedding)
        self.lstm = BiLstm(recipe.embedding, recipe.units, recipe.layers, dropout)
        self.highway = Highway(self.width)

    def forward(self, windows: Sequence[Window]) -> Tensor:
        """[B, W, width]"""
        device = self.embedding.weight.device
        spelled = [[f"{word} ".encode() for word in window.words] for window in windows]
        stream = pad([torch.tensor(list(b"".join(words))) for words in spelled], -1).to(device)
        edges = [torch.tensor([0, *accumulate(map(len, words))]) for words in spelled]
        firsts = pad([row[:-1] for row in edges]).to(device)
        lasts = pad([row[1:] - 2 for row in edges]).to(device)
        onward, backward = self.lstm(self.embedding(stream.clamp(min=0)), stream >= 0).chunk(2, -1)
        rows = torch.arange(len(windows), device=device)[:, None]
        places = firsts if self.backward_at == "first" else lasts
        words: Tensor = self.highway(torch.cat([onward[rows, lasts], backward[rows, places]], -1))
        return words


class Head(nn.Module):
    """Word vectors to logits: optional BiLSTM and attention, then tags, then dense layers."""

    def __init__(self, recipe: HeadRecipe, inputs: int, tag_count: int, outputs: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(recipe.dropout)
        self.context = nn.ModuleList()
        if recipe.lstm_units:
            self.context.append(
                BiLstm(inputs, recipe.lstm_units, recipe.lstm_layers, recipe.dropout)
            )
            inputs = 2 * recipe.lstm_units
        if recipe.attention:
            self.context.append(WordAttention(inputs))
        widths = [inputs + tag_count, *recipe.dense]
        self.dense = nn.Sequential()
        for before, after in pairwise(widths):
            self.dense.extend([nn.Linear(before, after), nn.ReLU(), nn.Dropout(recipe.dropout)])
        self.output = nn.Linear(widths[-1], outputs)
        if share := recipe.initial_share:
            nn.init.zeros_(self.output.bias)
            nn.init.constant_(self.output.bias[-1:], log(share / (1 - share)))

    def forward(self, words: Tensor, mask: Tensor, tags: Tensor | None = None) -> Tensor:
        """[B, W, inputs] to [B, W, outputs]"""
        words = self.dropout(words)
        for part in self.context:
            words = part(words, mask)
        if tags is not None:
            words = torch.cat([words, tags], dim=-1)
        hidden = self.dense(words)
        # bf16 has three digits, too few to rank words by.
        with torch.autocast(hidden.device.type, enabled=False):
            logits: Tensor = self.output(hidden.float())
        return logits
