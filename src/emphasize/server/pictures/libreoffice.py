"""Slides to pictures: LibreOffice writes a PDF, and PDFium draws its pages."""

import json
import os
import shutil
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pypdfium2

from emphasize.base.cancellation import checkpoint
from emphasize.base.errors import InputError, first_line
from emphasize.server.pictures.excerpt import POWERPOINT_SUFFIXES, write_excerpt

TIME_LIMIT = 60  # seconds
_LONGER_SIDE = 1440  # pixels
_POLL_SECONDS = 0.05
# Its installers for macOS and Windows don't add it to the PATH.
_PROGRAMS = (
    "soffice",
    "libreoffice",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    os.path.expandvars(r"%ProgramFiles%\LibreOffice\program\soffice.exe"),
)
_SECURITY = {
    "DisableMacrosExecution": "true",
    "MacroSecurityLevel": "3",
    "DisableActiveContent": "true",
    "BlockUntrustedRefererLinks": "true",
}


class LibreOffice:
    """It has a profile of its own, so it never touches the user's. Use it from one thread."""

    def __init__(self, program: str) -> None:
        self._program = program
        self._profile: TemporaryDirectory[str] | None = None
        self._has_finished_once = False

    @classmethod
    def find(cls) -> "LibreOffice | None":
        program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
        return cls(program) if program else None

    def draw(self, deck: Path, name: str, slides: Sequence[int]) -> dict[int, bytes]:
        """A JPEG for each of these slides, which count from 1."""
        slides = sorted(set(slides))
        is_powerpoint = deck.suffix.lower() in POWERPOINT_SUFFIXES
        options = {
            "PageRange": {"type": "string", "value": ",".join(map(str, slides))},
            "ExportHiddenSlides": {"type": "boolean", "value": "true"},
        }
        with TemporaryDirectory(prefix="emphasize-", ignore_cleanup_errors=True) as folder:
            excerpt = Path(folder, f"excerpt{deck.suffix}")
            write_excerpt(deck, name, slides, excerpt)
            arguments = [
                # Named, or it would go by the content, which may be of a kind that wasn't cleaned.
                f"--infilter={'Impress MS PowerPoint 2007 XML' if is_powerpoint else 'impress8'}",
                *("--convert-to", f"pdf:impress_pdf_Export:{json.dumps(options)}"),
                *("--outdir", folder, str(excerpt)),
            ]
            try:
                self._run(arguments, folder)
                return dict(zip(slides, _pages(excerpt.with_suffix(".pdf"), slides), strict=True))
            except (OSError, pypdfium2.PdfiumError) as error:
                raise InputError(
                    f"LibreOffice could not draw {name} ({first_line(error)}); "
                    "its text can still be reviewed and downloaded."
                ) from error

    def remove_profile(self) -> None:
        if self._profile:
            self._profile.cleanup()
        self._profile, self._has_finished_once = None, False

    def _run(self, arguments: list[str], folder: str) -> None:
        if not self._has_finished_once:  # a first start that was cut short leaves half a profile
            self.remove_profile()
        self._profile = self._profile or _new_profile()
        profile = f"-env:UserInstallation={Path(self._profile.name).as_uri()}"
        deadline = time.monotonic() + TIME_LIMIT
        process = subprocess.Popen(
            [self._program, profile, "--headless", "--norestore", "--nolockcheck", *arguments],
            env=os.environ | dict.fromkeys(("TMPDIR", "TMP", "TEMP"), folder),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is for the server, which then ends this
        )
        try:
            while process.poll() is None:
                checkpoint()
                if time.monotonic() > deadline:
                    raise TimeoutError(f"it took over {TIME_LIMIT} seconds")
                time.sleep(_POLL_SECONDS)
            self._has_finished_once = True
        finally:
            if process.poll() is None:
                _kill_with_children(process.pid)
                process.wait()


def _new_profile() -> TemporaryDirectory[str]:
    profile = TemporaryDirectory(prefix="libreoffice-profile-", ignore_cleanup_errors=True)
    settings = "".join(
        f'<prop oor:name="{name}" oor:op="fuse"><value>{value}</value></prop>'
        for name, value in _SECURITY.items()
    )
    (user := Path(profile.name, "user")).mkdir()
    (user / "registrymodifications.xcu").write_text(
        '<oor:items xmlns:oor="http://openoffice.org/2001/registry">'
        f'<item oor:path="/org.openoffice.Office.Common/Security/Scripting">{settings}</item>'
        "</oor:items>",
        "utf-8",
    )
    return profile


def _kill_with_children(pid: int) -> None:
    """`soffice` only launches the process that does the work."""
    with suppress(psutil.NoSuchProcess):
        launcher = psutil.Process(pid)
        launcher.suspend()  # so that it starts no other meanwhile
        for process in (*launcher.children(recursive=True), launcher):
            with suppress(psutil.NoSuchProcess):
                process.kill()


def _pages(pdf: Path, slides: Sequence[int]) -> list[bytes]:
    if not pdf.exists():
        raise OSError("it can't open the file")
    document = pypdfium2.PdfDocument(pdf)
    try:
        if len(document) != len(slides):
            raise OSError("it gave other slides than were asked for, as versions before 7.4 do")
        pictures = []
        for page in document:
            checkpoint()
            image = page.render(scale=_LONGER_SIDE / max(page.get_size())).to_pil()
            # Subsampling would blur the colour of thin letters.
            image.convert("RGB").save(jpeg := BytesIO(), "JPEG", quality=85, subsampling=0)
            pictures.append(jpeg.getvalue())
        return pictures
    finally:
        document.close()
