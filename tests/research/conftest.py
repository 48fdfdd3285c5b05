from importlib.util import find_spec

import pytest

# `make test-core` has no torch, which only evaluation and analysis do without.
collect_ignore = (
    [] if find_spec("torch") else ["export", "keyphrases", "network", "training", "trees"]
)


@pytest.fixture(scope="session")
def workshop(tmp_path_factory):
    import torch

    from tests.research.workshop import Workshop

    torch.set_num_threads(1)
    return Workshop(tmp_path_factory.mktemp("workshop"))
