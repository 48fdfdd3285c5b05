import json
from functools import cache, cached_property

from emphasize import Emphasizer
from tests.command_line import run
from tests.corpora import write_data, write_pipeline
from tests.research.tiny import write_encoder
from tests.shared import ROOT

RECIPES = ROOT / "recipes"
TEACHER = "teachers/teacher-minilm.toml"
TEXT = "we go to the backup\nit is a checksum of the network"


class Workshop:
    """Trains the project's recipes, shrunk, on made-up data."""

    def __init__(self, folder):
        self.folder = folder
        self.data = write_data(folder / "data")
        self.pipeline = write_pipeline(folder / "pipeline")
        self.encoder = cache(lambda family: write_encoder(folder / family, family))

    def arguments(self, recipe, name, *overrides, variant="", family="bert"):
        settings = [f"encoder.name={self.encoder(family)}", "training.epochs=1", *overrides]
        folders = {"--data": self.data, "--runs": self.folder, "--results": self.folder / "results"}
        options = [
            *folders.items(),
            ("--name", name),
            ("--variant", variant),
            *(("--set", s) for s in settings),
        ]
        return ["train", str(RECIPES / recipe), *(str(word) for pair in options for word in pair)]

    def train(self, recipe, name, *overrides, variant="", family="bert"):
        outcome = run(*self.arguments(recipe, name, *overrides, variant=variant, family=family))
        assert outcome.code == 0, outcome.err
        return self.folder / "-".join(filter(None, [name, variant]))

    @cached_property
    def teacher(self):
        return self.train(TEACHER, "teacher", *LEARNING)

    @cached_property
    def tagger(self):
        return self.train(
            "keyphrases.toml",
            "tagger",
            "encoder.layers=[0]",
            "training.epochs=9",
            "head.lstm_units=16",
            "head.dropout=0",
            "training.head_rate=0.02",
        )


LEARNING = (
    "training.epochs=7",
    "training.batch_size=4",
    "training.head_rate=0.01",
    "data.validation_share=0.2",
)


def record_of(folder):
    return json.loads((folder / "run.json").read_text())


def scores(*models, **options):
    return [word.score for word in Emphasizer(models, **options).predict(TEXT).words]
