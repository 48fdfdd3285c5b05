"""ONNX Runtime's execution providers: asking for a GPU, and finding out what really ran."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import onnxruntime

from emphasize.base.errors import ModelError

CPU = "CPUExecutionProvider"
_GPUS = [f"{kind}ExecutionProvider" for kind in ("CUDA", "MIGraphX", "ROCM", "Dml", "CoreML")]


def choose_providers(gpu: bool) -> list[str]:
    if not gpu:
        return [CPU]
    found = [name for name in _GPUS if name in onnxruntime.get_available_providers()]
    if not found:
        raise ModelError(
            "This onnxruntime has no GPU provider; install onnxruntime-gpu in its place, "
            "or leave out the GPU option."
        )
    return [found[0], CPU]


def count_operators(
    network: Path, providers: Sequence[str], inputs: Mapping[str, Any]
) -> Counter[str]:
    """How many operators each provider runs, by the profile of one call.

    The runtime falls back to the processor for a whole model when a driver is missing, and for
    each operator that the GPU lacks, as it does most int8 ones.
    """
    with TemporaryDirectory(prefix="emphasize-") as folder:
        options = onnxruntime.SessionOptions()
        options.enable_profiling, options.profile_file_prefix = True, str(Path(folder, "profile"))
        options.log_severity_level = 4
        session = onnxruntime.InferenceSession(network, options, providers=providers)
        session.run(None, {node.name: inputs[node.name] for node in session.get_inputs()})
        events = json.loads(Path(session.end_profiling()).read_bytes())
    return Counter(name for event in events if (name := event.get("args", {}).get("provider")))


def describe_operators(gpu: str, counts: Counter[str]) -> str:
    if not counts[gpu]:
        return f"{gpu} runs none of the model, so {CPU} runs it all; check the GPU's libraries."
    rest = f", and {CPU} the rest" if counts[CPU] else ""
    return f"{gpu} runs {counts[gpu]} of the model's {counts.total()} operators{rest}."
