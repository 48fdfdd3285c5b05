"""Where the corpora are published: each at a pinned commit, with its files' SHA-256."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Repository:
    name: str
    commit: str
    files: dict[str, str]  # checksums by path


# By the folder that each fills in a data folder.
REPOSITORIES = {
    "cad21": Repository(
        "RiTUAL-UH/Predicting-Emphasis-in-Presentation-Slides-Shared-Task",
        "54c6c019dbbc761386fd2e2157f81e8f390fe19e",
        {
            "Shared_Task CAD21/train_dev_data/train-p1.txt": (
                "33a906fb7d41c22a92e871dc698e7cc7c6e2f4393e7c4749073b8d91de1d019e"
            ),
            "Shared_Task CAD21/train_dev_data/train-p2.txt": (
                "99d748e881a0326234c0a786968693c93b424cc75db1f718022eabc337bf79e1"
            ),
            "Shared_Task CAD21/train_dev_data/dev.txt": (
                "26b297479434e0abe28669401acfe2c2395d18419571792069aba858e3aad8b6"
            ),
            "Shared_Task CAD21/test_data/test_data.txt": (
                "52952969b407e617515c5c96d67b242561bb308019783dd31b8b6d27f84b647b"
            ),
        },
    ),
    "semeval20": Repository(
        "RiTUAL-UH/SemEval2020_Task10_Emphasis_Selection",
        "83afe550782bb28a353a4c02a04fab92890d647b",
        {
            "train_dev_data/train.txt": (
                "d2e91bcb9d1ccd3784044110ab3dff78c8734eb49cb6d1602ceca3e802fba5dc"
            ),
            "train_dev_data/dev.txt": (
                "7e0b80fce1c5d6bbd5638e57e577c15ac95f06b1bf58972f907bbe5fea4b8dde"
            ),
            "test_data/test_data.txt": (
                "bb6dbb7b56c6eaa7c4968e6a258083cb25b46a631fd612ab9c0008a98a20c7be"
            ),
        },
    ),
    "keyphrases": Repository(
        "midas-research/keyphrase-extraction-as-sequence-labeling-data",
        "8d5643b44b558483c5e5edf8e4c4d8ca0ade8912",
        {
            "Inspec/test.txt": ("2db06f5c57d99a30f5e19124b43d3b2a85e5d98e1629ad25a1778ed043248eb4"),
            "Inspec/train.txt": (
                "41b08949b97a512556ca69019a2b20c00e7fdc2edc2219b61814d27730177b2c"
            ),
            "Inspec/valid.txt": (
                "c3292418d5af858a29ecc718d06fcb9d91363136114f57e443c45ed28c6ae463"
            ),
            "SemEval-2017/dev.txt": (
                "510266aef5c1b053432a2a4f95919f0826ff172abd2bd55320e79d23433c19cd"
            ),
            "SemEval-2017/test.txt": (
                "6ca0ae81736d2fd2bc2300a947e3d89a9ac266193d53d19fe82b024b2f07fff6"
            ),
            "SemEval-2017/train.txt": (
                "196417a37a8e4ef7275dadff341ab95a3c2489abe7385841fc07e1a2ba82e002"
            ),
            "processed_semeval-2010/test.txt": (
                "d85735f320ac253cbd6596a6dc50091b45daee4663202b114c899f21c7fd9a82"
            ),
            "processed_semeval-2010/train.txt": (
                "e43ff4972d988162faddd3767188f705dd1e20fa77de426571338b3708d12cda"
            ),
        },
    ),
}
