import os
import subprocess
import sys

import pytest

from emphasize import Emphasizer
from emphasize.model import runtime
from emphasize.model.providers import CPU
from tests.released import STORED
from tests.samples import write_sample


def test_a_library_call_leaves_an_empty_home_folder_empty(here):
    (home := here / "home").mkdir()
    write_sample(here / "a.md")
    # Only what Python needs, since ONNX Runtime keeps quiet where CI or the like is set.
    needed = {
        name: os.environ[name] for name in {"PATH", "PYTHONPATH", "SYSTEMROOT"} & {*os.environ}
    }
    homes = dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA", "APPDATA"), str(home))
    program = "from emphasize import Emphasizer; Emphasizer(always='restore').apply('a.md')"
    subprocess.run([sys.executable, "-c", program], env=needed | homes, check=True)
    assert (here / "a.emphasized.md").exists()
    assert list(home.iterdir()) == []


@pytest.mark.filterwarnings("ignore:Specified provider")
def test_a_gpu_that_runs_nothing_is_reported(monkeypatch, caplog):
    if "CUDAExecutionProvider" in runtime.onnxruntime.get_available_providers():
        pytest.skip("this test needs a runtime that falls back to the processor")
    monkeypatch.setattr(runtime, "choose_providers", lambda _: ["CUDAExecutionProvider", CPU])
    Emphasizer(STORED / "model", gpu=True)
    assert "CUDAExecutionProvider runs none of the model" in caplog.text
