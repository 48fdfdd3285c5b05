"""Recipes: TOML files that pick an encoder, features, a head, a loss and a schedule."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    model_validator,
)
from pydantic import NonNegativeFloat as Weight
from pydantic import NonNegativeInt as Count

from emphasize.base.errors import InputError, ModelError
from emphasize.base.scores import Thresholds
from emphasize.base.types import KINDS, Genre, Kind
from emphasize.model.ensemble import weight_for
from emphasize.model.manifest import read_thresholds
from emphasize.model.pieces import SMALLEST_WINDOW

READERS = "readers"
Share = Annotated[float, Field(ge=0, lt=1)]
Fraction = Annotated[float, Field(ge=0, le=1)]


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class DataRecipe(Table):
    corpora: list[str]  # published corpora by name, or paths of your own
    validation_share: Share = 0.1
    shuffle_words: Literal["no", "with-labels", "labels-stay"] = "no"


class EncoderRecipe(Table):
    name: str  # a Hugging Face name or folder; for ELMo, a folder with its options and weights
    type: Literal["transformer", "elmo"] = "transformer"
    trained_layers: Count | Literal["all"] = "all"  # counted from the top
    train_embeddings: bool = False
    dropout: bool = True  # the encoder's own; a pass or two over much text needs none
    layers: list[int] | Literal["all"] = [-1]  # hidden states to read; 0 is the embeddings
    mixes: Count = 0  # learned weighted means of those layers; 0 joins them end to end
    pieces: Literal["mean", "first"] = "mean"
    window: int = Field(256, ge=SMALLEST_WINDOW)
    sentence_view: bool = False  # also encode each line alone, and join the two views

    def chosen_layers(self, depth: int) -> list[int]:
        layers = range(1, depth + 1) if self.layers == "all" else self.layers
        if not layers or not all(-depth - 1 <= layer <= depth for layer in layers):
            raise ModelError(f"{self.name} has layers 0 to {depth}; correct encoder.layers.")
        return [layer % (depth + 1) for layer in layers]


class CharacterRecipe(Table):
    embedding: PositiveInt = 50
    units: PositiveInt = 300
    layers: PositiveInt = 2
    # The character at which a word's backward state is read. At the first, it has seen the word.
    backward_at: Literal["first", "last"] = "first"


class FeatureRecipe(Table):
    layout: bool = False  # case, place and repeats, given to the head
    layout_in_encoder: bool = False  # the same, added to the pieces' embeddings
    train_layout_in_encoder: bool = True  # if so, gradients must pass through frozen layers too
    pos: str | None = None  # a spaCy pipeline's name or folder
    keyphrases: str | None = None  # a keyphrase tagger's run folder


class HeadRecipe(Table):
    lstm_units: Count = 0  # in each direction; 0 leaves the BiLSTM out
    lstm_layers: PositiveInt = 1
    attention: bool = False
    dense: list[PositiveInt] = []
    dropout: Share = 0.1
    # Every word's first score. From a half, narrow ReLU layers die on the way down to a tenth.
    initial_share: Annotated[float, Field(gt=0, lt=1)] | None = None


class PresenterRecipe(Table):
    labels: dict[str, list[str]] = Field(min_length=1)  # JSONL files by source; an output each
    dev: list[str] = []  # files whose text is never trained on
    validation_share: Share = 0.1  # of the owners, or of the items that name none
    repeats: dict[str, Weight] = {}  # by file, how often an epoch shows an item; else once
    most_from_owner: PositiveInt | None = None  # of one file's items
    draw: Count = 0  # picks the items where those two leave a choice
    lstm_units: PositiveInt = 64
    units: int = Field(128, ge=2)
    weight: PositiveFloat = 1.0  # of this loss beside the readers'
    mix: dict[Kind, dict[str, Weight]] = {}  # each source's part in a priority; else even
    thresholds: dict[Genre, dict[str, float]] = {}  # those that differ from the defaults

    def shares(self, kind: Kind, names: Sequence[str]) -> list[float]:
        weights = self.mix.get(kind) or dict.fromkeys(self.labels, 1.0)
        return [weights.get(name, 0.0) / sum(weights.values()) for name in names]

    @model_validator(mode="after")
    def _check_mix(self) -> Self:
        for weights in self.mix.values():
            if weights.keys() - {*self.labels, READERS} or not any(map(weights.get, self.labels)):
                raise ValueError("mix takes the sources in labels, at least one, and readers")
        read_thresholds({"presenter": self.thresholds})
        return self


class TreeRecipe(Table):
    share: Fraction | dict[Kind, Fraction] = 0.3  # of a word's score; the network gives the rest
    count: PositiveInt = 400
    depth: int = Field(6, ge=1, le=10)
    rate: PositiveFloat = 0.05


class LossRecipe(Table):
    type: Literal["bce", "kl"] = "bce"
    ranking: Weight = 0.0  # over pairs of words
    listwise: Weight = 0.0  # over a whole window, with most weight on its top


class TrainingRecipe(Table):
    epochs: Count = 3  # 0 keeps the weights of `start_from` as they are
    patience: PositiveInt | None = None  # stop after this many epochs without a better one
    batch_size: PositiveInt = 32  # the most windows in a batch
    batch_pieces: PositiveInt | None = None  # the most pieces in a batch, padding included
    optimizer: Literal["adamw", "sgd"] = "adamw"
    encoder_rate: PositiveFloat = 5e-5
    head_rate: PositiveFloat = 1e-3
    weight_decay: Weight = 0.0
    schedule: Literal["constant", "linear"] = "linear"
    warmup: Share = 0.1
    precision: Literal["fp32", "bf16"] = "fp32"


class DistillationRecipe(Table):
    teachers: list[str] = Field(min_length=1)  # runs or model folders
    # One for each teacher; equal if left out.
    weights: list[PositiveFloat | dict[Kind, PositiveFloat]] | None = None
    text: list[str] = []  # unlabelled files, looked for in the data folder too
    most_text: dict[Kind, Count] = {}  # the most unlabelled passages to take of a kind
    teacher_share: Fraction = 0.5  # of a labelled word's target
    labelled_repeats: PositiveInt = 1
    presenter_slides: Fraction = 1.0  # the share of the presenter's slides that teachers label too

    def teachers_of(self, kind: Kind) -> list[tuple[str, float]]:
        """Those who have a say on this kind, with their weights."""
        weights = [weight_for(weight, kind) for weight in self.weights or [1] * len(self.teachers)]
        return [(name, w) for name, w in zip(self.teachers, weights, strict=True) if w]

    @model_validator(mode="after")
    def _check_weights(self) -> Self:
        if self.weights is not None and len(self.weights) != len(self.teachers):
            raise ValueError("give one weight for each teacher")
        if not all(map(self.teachers_of, KINDS)):
            raise ValueError("give slides and short text a teacher each")
        return self


class BaseRecipe(Table):
    """What every trained thing has."""

    format: Literal[1]
    description: str = ""
    seed: Count = 0
    encoder: EncoderRecipe
    head: HeadRecipe = HeadRecipe()
    training: TrainingRecipe = TrainingRecipe()


class Recipe(BaseRecipe):
    """An emphasis model."""

    data: DataRecipe
    start_from: str | None = None  # a run or model folder of the same shape, or "bundled"
    characters: CharacterRecipe | None = None
    features: FeatureRecipe = FeatureRecipe()
    loss: LossRecipe = LossRecipe()
    distillation: DistillationRecipe | None = None
    trees: TreeRecipe | None = None
    presenter: PresenterRecipe | None = None

    @property
    def thresholds(self) -> Thresholds:
        return read_thresholds({"presenter": self.presenter.thresholds} if self.presenter else {})

    @model_validator(mode="after")
    def _check_parts(self) -> Self:
        if not self.training.epochs and not self.start_from:
            raise ValueError("training.epochs can be 0 only with start_from")
        if not self.data.corpora and not self.presenter:
            raise ValueError("data.corpora can be empty only with presenter labels")
        if self.trees and self.encoder.type == "elmo":
            raise ValueError("trees read a transformer's embeddings, and elmo has none")
        return self


class KeyphraseData(Table):
    """Files of a word and its tag a line, inside the data folder."""

    train: list[str] = Field(min_length=1)
    validation: list[str] = []
    test: list[str] = []


class KeyphraseRecipe(BaseRecipe):
    """A keyphrase tagger."""

    keyphrase_data: KeyphraseData

    @model_validator(mode="after")
    def _check_epochs(self) -> Self:
        if not self.training.epochs:
            raise ValueError("a tagger's training.epochs can't be 0")
        return self


AnyRecipe = TypeVar("AnyRecipe", bound=BaseRecipe)


def validate(schema: type[AnyRecipe], tables: Any, source: Path) -> AnyRecipe:
    try:
        return schema.model_validate(tables)
    except ValidationError as error:
        fault = error.errors()[0]
        place = " at " + ".".join(map(str, fault["loc"][:2])) if fault["loc"] else ""
        raise InputError(
            f"{source} has a fault{place} ({fault['msg'].lower()}); "
            "see docs/recipes.md for the keys of a recipe."
        ) from error
