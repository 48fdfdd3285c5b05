"""Any Hugging Face encoder as a backbone: pieces in, chosen hidden states out."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers
from torch import Tensor, nn

from emphasize.base.errors import ModelError, first_line
from emphasize.model.manifest import ENCODER_FILE
from emphasize.research.network.batches import Pieces
from emphasize.research.network.frozen import FrozenStates
from emphasize.research.training.recipe import EncoderRecipe


class TransformerBackbone(nn.Module):
    def __init__(self, recipe: EncoderRecipe, saved: Path | None = None) -> None:
        """Load the pretrained encoder, or only its shape from the folder that `save` filled."""
        super().__init__()
        self.model, self.tokenizer_json = _load(recipe, saved)
        self.width: int = self.model.config.hidden_size
        self.frozen_states: FrozenStates | None = None
        depth = self.model.config.num_hidden_layers
        self.layers = recipe.chosen_layers(depth)
        self._reads_top_only = self.layers == [depth]
        trained = depth if recipe.trained_layers == "all" else min(depth, recipe.trained_layers)
        self._frozen_depth = depth - trained
        self._all_frozen = trained == 0
        self._has_dropout = recipe.dropout and not self._all_frozen
        self._stack_name = self._find_stack(depth)
        self._freeze(recipe.train_embeddings)
        self.can_store_states = not recipe.train_embeddings and (
            self._all_frozen or (self._frozen_depth > 0 and self._reads_top_only)
        )

    def save(self, folder: Path) -> None:
        self.model.config.to_json_file(folder / ENCODER_FILE, use_diff=False)

    def forward(self, pieces: Pieces, added: Tensor | None = None) -> Tensor:
        """[B, P, layers, width]. `added` goes onto the pieces' embeddings."""
        if self.frozen_states is None or added is not None:
            return self._encode(pieces, added)
        frozen = self.frozen_states.fetch(pieces, self._encode_frozen).float()
        if self._all_frozen:
            return frozen
        with self._only_layers(slice(self._frozen_depth, None), first_input=frozen):
            return self._encode(pieces)

    def train(self, mode: bool = True) -> "TransformerBackbone":
        # An encoder that doesn't learn has no use for dropout.
        super().train(mode and self._has_dropout)
        return self

    def _encode(self, pieces: Pieces, added: Tensor | None = None) -> Tensor:
        embeddings = self.model.get_input_embeddings()(pieces.ids)
        output = self.model(
            inputs_embeds=embeddings if added is None else embeddings + added,
            attention_mask=None if pieces.mask is None else pieces.mask.long(),
            output_hidden_states=not self._reads_top_only,
        )
        if self._reads_top_only:
            return torch.unsqueeze(output.last_hidden_state, 2)
        return torch.stack([output.hidden_states[layer] for layer in self.layers], dim=2)

    @torch.no_grad()
    def _encode_frozen(self, pieces: Pieces) -> Tensor:
        """The chosen states if nothing is trained, else what enters the first trained layer."""
        with ExitStack() as undo:
            undo.callback(self.model.train, self.model.training)
            self.model.eval()
            if self._all_frozen:
                states = self._encode(pieces)
            else:
                entering: list[Tensor] = []
                hook = self._stack[self._frozen_depth].register_forward_pre_hook(
                    lambda _, inputs: entering.append(self._batch_first(inputs[0]))
                )
                undo.callback(hook.remove)
                self._encode(pieces)
                states = entering[0]
        return states.bfloat16() if torch.is_autocast_enabled(states.device.type) else states

    @contextmanager
    def _only_layers(self, kept: slice, first_input: Tensor) -> Iterator[None]:
        """Run only the trained layers, on the frozen ones' stored output.

        On short.toml's roberta-dense-last, that saves 79% of each epoch after the first.
        """
        whole = self._stack
        hook = whole[kept][0].register_forward_pre_hook(
            lambda _, inputs: (self._batch_first(first_input), *inputs[1:])
        )
        self.model.set_submodule(self._stack_name, whole[kept])
        try:
            yield
        finally:
            self.model.set_submodule(self._stack_name, whole)
            hook.remove()

    def _batch_first(self, states: Tensor) -> Tensor:
        """XLNet's layers work on [P, B, width]; this turns either way."""
        return states.transpose(0, 1) if self.model.config.model_type == "xlnet" else states

    @property
    def _stack(self) -> Any:
        return self.model.get_submodule(self._stack_name)

    def _find_stack(self, depth: int) -> str:
        for name, module in self.model.named_modules():
            if isinstance(module, nn.ModuleList) and len(module) == depth:
                return str(name)
        if self._frozen_depth and not self._all_frozen:
            raise ModelError(
                f"{self.model.name_or_path} shares weights between layers; "
                'set encoder.trained_layers to 0 or "all".'
            )
        return ""

    def _freeze(self, train_embeddings: bool) -> None:
        self.model.requires_grad_(not self._frozen_depth)
        if self._frozen_depth and not self._all_frozen:
            self._stack[self._frozen_depth :].requires_grad_(True)
        embeddings = getattr(self.model, "embeddings", self.model.get_input_embeddings())
        embeddings.requires_grad_(train_embeddings)


def _load(recipe: EncoderRecipe, saved: Path | None) -> tuple[Any, str]:
    hub: Any = transformers
    name = recipe.name
    hub.logging.set_verbosity_error()
    hub.logging.disable_progress_bar()
    # With dropout on a CPU, torch's fused attention falls back to a slower path than the plain one.
    attention = None if torch.cuda.is_available() or not recipe.dropout else "eager"
    options = {"dtype": torch.float32, "attn_implementation": attention}
    try:
        if saved:
            config = hub.AutoConfig.from_pretrained(saved / ENCODER_FILE)
            model = hub.AutoModel.from_config(config, **options)
            tokenizer_json = (saved / "tokenizer.json").read_text(encoding="utf-8")
        else:
            model = hub.AutoModel.from_pretrained(name, **options)
            tokenizer_json = hub.AutoTokenizer.from_pretrained(name).backend_tokenizer.to_str()
    except (OSError, ValueError) as error:
        raise ModelError(
            f"The encoder {saved or name} can't be loaded ({first_line(error)}); "
            "check its name and the network, or give a local folder."
        ) from error
    if getattr(model, "pooler", None) is not None:
        model.pooler = None
    return model, tokenizer_json
