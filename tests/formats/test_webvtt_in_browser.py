"""What Chromium draws of a WebVTT file's colours."""

import io
import wave

from PIL import Image

from tests.formats.support import marked

SOURCE = "WEBVTT\nKind: captions\n\n00:00.000 --> 00:09.000\nKeep three copies\n"
SHOW_CUE = """async ([captions, sound]) => {
    const url = (part, type) => URL.createObjectURL(new Blob([part], {type}));
    document.body.innerHTML = `<video width=900 height=700><track default></video>`;
    const video = document.querySelector("video"), track = video.firstChild;
    const next = (target, name) => new Promise(done => target.addEventListener(name, done));
    const loaded = Promise.all([next(track, "load"), next(video, "canplay")]);
    track.track.mode = "showing";
    track.src = url(captions, "text/vtt");
    video.src = url(new Uint8Array(sound), "audio/wav");
    await loaded;
    video.currentTime = 0.05;
    await next(video, "seeked");
    return [...track.track.cues].map(cue => cue.getCueAsHTML().textContent);
}"""


def silence():
    with wave.open(sound := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 1, 8000, 0, "NONE", ""))
        writer.writeframes(b"\x80" * 1600)
    return list(sound.getvalue())


def test_colours_and_highlights_show(browser):
    page = browser.new_page()

    def pixels(captions, rgb):
        assert page.evaluate(SHOW_CUE, [captions, silence()]) == ["Keep three copies"]
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        return sum(
            n for n, color in picture.getcolors(1 << 24) if bytes(color).hex().upper() == rgb
        )

    assert pixels(SOURCE, "FFFF00") == 0
    for style, color in (("color", None), ("color", "FF8000"), ("highlight", None)):
        output = marked(".vtt", SOURCE, "three", style=style, color=color)
        assert pixels(output, color or "FFFF00") > 50, output
