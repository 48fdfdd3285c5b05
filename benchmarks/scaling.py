"""Time against size in every format, and memory on a large video and past each limit."""

import os
import tempfile
import zipfile
from functools import partial
from pathlib import Path

from benchmarks.measure import EMPHASIZE, process, seconds
from emphasize import Emphasizer
from emphasize.research.tables import markdown_table
from tests.formats.test_bad_files import BAD_FILES
from tests.samples import SLIDES, WRITERS, write_sample

OVER_A_LIMIT = (
    "bomb.pptx",
    "tags.pptx",
    "deep.pptx",
    "deep.html",
    "huge.md",
    "stars.md",
    "long.md",
)


def slides(count):
    """All different, since equal passages are scored once."""
    title, *lines = SLIDES[0]
    return [(title, *(f"Case {n}: {line}" for line in lines)) for n in range(count)]


def paragraph(words):
    return [
        (
            "Title",
            " ".join(
                f"Team {n} restores backup{n} after a ransomware attack daily now."
                for n in range(words // 10)
            ),
        )
    ]


def growth(folder, emphasizer, suffixes, make, sizes):
    for suffix in suffixes:
        paths = [write_sample(folder / f"{size}{suffix}", make(size)) for size in sizes]
        small, large = (seconds(partial(emphasizer.apply, path)) for path in paths)
        yield [suffix, small, large, large / small]


def with_video(path):
    with (
        zipfile.ZipFile(write_sample(path), "a") as deck,
        deck.open("ppt/media/a.mp4", "w") as video,
    ):
        for _ in range(500):
            video.write(os.urandom(1_000_000))
    return path


def main():
    emphasizer = Emphasizer()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rows = growth(folder, emphasizer, WRITERS, slides, (40, 400))
        print(markdown_table(["Seconds", "40 slides", "400 slides", "Ratio"], rows))
        rows = growth(folder, emphasizer, (".pptx", ".md"), paragraph, (10_000, 100_000))
        print(markdown_table(["One paragraph", "10,000 words", "100,000 words", "Ratio"], rows))
        rows = [["500 MB video", *process([*EMPHASIZE, "apply", with_video(folder / "a.pptx")])]]
        for bad in OVER_A_LIMIT:
            (folder / bad).write_bytes(BAD_FILES[bad][0]())
            rows.append([bad, *process([*EMPHASIZE, "apply", folder / bad], expected_code=1)])
        print(markdown_table(["File", "Seconds", "Peak MB"], rows))


if __name__ == "__main__":
    main()
