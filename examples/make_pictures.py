"""Makes the README's pictures with the product itself."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from emphasize import Emphasizer

TALK = Path(__file__).with_name("talk.pptx")
IMAGES = TALK.parent.parent / "docs/images"
SIDE_BY_SIDE = """<body style="margin:0;padding:16px;display:flex;gap:16px;background:#f5f5f9;
font:600 18px Carlito,sans-serif;color:#5d5e70"><style>img{display:block;width:100%;margin-top:6px;
border:1px solid #dcdce6;border-radius:8px}</style>
<div>Before<img src="talk.png"></div><div>After<img src="after.png"></div>"""


def before_and_after(page, folder):
    for deck in (TALK, Emphasizer().apply(TALK, folder / "after.pptx").output):
        for command in (
            ["soffice", "--headless", "--convert-to", "pdf", deck],
            ["pdftoppm", "-png", "-singlefile", "-r", "90", f"{deck.stem}.pdf", deck.stem],
        ):
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
    (folder / "both.html").write_text(SIDE_BY_SIDE)
    page.goto((folder / "both.html").as_uri())
    page.set_viewport_size({"width": 1280, "height": 410})
    page.screenshot(path=IMAGES / "before-after.png")


def review_page(page):
    command = [sys.executable, "-m", "emphasize", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen([*command, "--style", "highlight"], stderr=subprocess.PIPE) as server:
        try:
            page.set_viewport_size({"width": 1280, "height": 720})
            page.goto(re.search(r"http\S+", server.stderr.readline().decode())[0])
            page.wait_for_selector("[data-ready]")
            page.set_input_files("#file", TALK)
            page.wait_for_selector("#preview:not([aria-busy]) img", timeout=120_000)
            page.wait_for_function("[...document.images].every((image) => image.complete)")
            page.screenshot(path=IMAGES / "review.png", animations="disabled")
        finally:
            server.terminate()


if __name__ == "__main__":
    with sync_playwright() as playwright, TemporaryDirectory() as temporary:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        before_and_after(tab, Path(temporary))
        review_page(tab)
