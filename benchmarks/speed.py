"""The bundled model beside RoBERTa, KeyBERT and YAKE: score, and speed from raw text."""

import json
import re
import sys
import tempfile
from functools import partial
from pathlib import Path

import emphasize  # noqa: F401 (first, to turn off the telemetry of ONNX Runtime)

# isort: split
import numpy as np
import onnxruntime
import torch
import yake
from keybert import KeyBERT
from onnx import TensorProto, helper, numpy_helper
from transformers import AutoModel, AutoTokenizer

from benchmarks.measure import DATA, EMPHASIZE, dev_texts, process, seconds
from emphasize import Emphasizer
from emphasize.base.hardware import describe_processor, usable_cores
from emphasize.base.words import split_passage
from emphasize.model.manifest import BUNDLED_MODEL, TOKENIZER_FILE
from emphasize.model.normalization import normalize
from emphasize.model.pieces import PieceCutter
from emphasize.research.analysis.study import with_interval
from emphasize.research.evaluation.corpora import CORPORA
from emphasize.research.evaluation.match import match
from emphasize.research.tables import markdown_table
from tests.samples import write_sample

KEYBERT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
COLD_KEYBERT = f"""
import json, sys
from keybert import KeyBERT
KeyBERT("{KEYBERT_ENCODER}").extract_keywords(json.load(open(sys.argv[1])))
"""
LAYERS, WIDTH = 12, 384


def roberta():
    name = "FacebookAI/roberta-base"
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)

    @torch.inference_mode()
    def encode(texts):
        ordered = sorted(texts, key=lambda text: len(tokenizer.tokenize(text)))
        for start in range(0, len(ordered), 8):
            model(**tokenizer(ordered[start : start + 8], padding=True, return_tensors="pt"))

    return encode


def keyword_scores(extract):
    """Dev scores of an extractor that gives each text's words with weights, higher being better."""
    for name in ("cad21", "semeval20"):
        dev = CORPORA[name].read(DATA, "dev")
        scores = [
            [
                max(
                    (weights.get(part, -9) for part in re.findall(r"\w+", word.lower())), default=-9
                )
                for word in item.passage.word_texts
            ]
            for item, weights in zip(dev, map(dict, extract(dev_texts(name))), strict=True)
        ]
        yield with_interval(
            match([i.gold for i in dev], scores, CORPORA[name].match_sizes).to_dict()
        )


def int8_operations_a_second():
    """The rate of a large int8 product in ONNX Runtime, on every core."""
    size = 1536
    weights = numpy_helper.from_array(np.ones((size, size), np.int8), "b")
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["a", "b"], ["c"])],
        "product",
        [helper.make_tensor_value_info("a", TensorProto.UINT8, [size, size])],
        [helper.make_tensor_value_info("c", TensorProto.INT32, [size, size])],
        [weights],
    )
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = usable_cores()
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    inputs = {"a": np.ones((size, size), np.uint8)}
    return 2 * size**3 / seconds(lambda: session.run(None, inputs), 30)


def encoder_operations(texts):
    cutter = PieceCutter((BUNDLED_MODEL / TOKENIZER_FILE).read_text("utf-8"), 256)
    windows = (
        window for text in texts for window in cutter.windows(normalize(split_passage(text)))
    )
    return sum(len(window.piece_ids) for window in windows) * LAYERS * 2 * 12 * WIDTH**2


def cold_starts(slides):
    with tempfile.TemporaryDirectory() as folder:
        deck = write_sample(Path(folder, "deck.pptx"), [text.split("\n") for text in slides])
        (texts := Path(folder, "texts.json")).write_text(json.dumps(slides))
        commands = {
            "emphasize apply": [*EMPHASIZE, "apply", deck],
            "KeyBERT script": [sys.executable, "-c", COLD_KEYBERT, texts],
        }
        return [
            [name, *min(process(command) for _ in range(2))] for name, command in commands.items()
        ]


def main():
    slides = dev_texts("cad21")
    keybert = partial(KeyBERT(KEYBERT_ENCODER).extract_keywords, top_n=500)
    extractor = yake.KeywordExtractor(n=1, top=500)

    def by_yake(texts):
        return [[(k.lower(), -v) for k, v in extractor.extract_keywords(text)] for text in texts]

    systems = {"emphasize": Emphasizer().predict_many, "KeyBERT": keybert, "YAKE": by_yake}
    times = {name: seconds(partial(run, slides), 3) for name, run in systems.items()}
    times["roberta-base"] = seconds(partial(roberta(), slides))
    rows = [[name, len(slides) / time, time / times["emphasize"]] for name, time in times.items()]
    print(describe_processor())
    print(markdown_table(["System", "Slides a second", "Times ours"], rows))
    rows = [[name, *keyword_scores(systems[name])] for name in ("KeyBERT", "YAKE")]
    print(markdown_table(["System", "Slides dev", "Short-text dev"], rows))
    print(markdown_table(["Cold, 40 slides", "Seconds", "Peak MB"], cold_starts(slides[:40])))
    ours, peak = encoder_operations(slides) / times["emphasize"], int8_operations_a_second()
    print(
        f"int8: {ours / 1e9:.0f} of {peak / 1e9:.0f} billion operations a second, {ours / peak:.0%}"
    )


if __name__ == "__main__":
    main()
