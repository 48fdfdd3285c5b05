"""Decks with the formatting that the review page has to cope with."""

import io

import pptx
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_AUTO_SIZE

from tests.samples import SLIDES, as_pptx

PLAIN = as_pptx(SLIDES)


def edited(content, edit):
    deck = pptx.Presentation(io.BytesIO(content))
    edit(deck)
    deck.save(buffer := io.BytesIO())
    return buffer.getvalue()


def runs_of(slide):
    return [run for line in slide.placeholders[1].text_frame.paragraphs for run in line.runs]


def runs_in(content):
    """By their text, the runs in every slide's body."""
    slides = pptx.Presentation(io.BytesIO(content)).slides
    return {run.text: run for slide in slides for run in runs_of(slide)}


def _darken(deck):
    for slide in deck.slides:
        slide.background.fill.solid()
        slide.background.fill.fore_color.rgb = RGBColor.from_string("102040")
        for shape in slide.placeholders:
            for line in shape.text_frame.paragraphs:
                for run in line.runs:
                    run.font.color.rgb = RGBColor.from_string("FFFFFF")


def _embolden_the_second_slide(deck):
    for run in runs_of(deck.slides[1]):
        run.font.bold = True


def _stress_in_red(deck):
    line = deck.slides[1].placeholders[1].text_frame.add_paragraph()
    for text in ("Leave one ", "disk offline", " at all times of the day"):
        line.add_run().text = text
    line.runs[1].font.color.rgb = RGBColor.from_string("B00020")


def _shrink_the_second_slide(deck):
    frame = deck.slides[1].placeholders[1].text_frame
    frame.auto_size = MSO_AUTO_SIZE.TEXT_TO_FIT_SHAPE
    frame._txBody.xpath(".//a:normAutofit")[0].set("fontScale", "70000")


DARK = edited(PLAIN, _darken)
SECOND_IS_BOLD = edited(PLAIN, _embolden_the_second_slide)
STRESSED_IN_RED = edited(PLAIN, _stress_in_red)
SECOND_IS_SHRUNK = edited(PLAIN, _shrink_the_second_slide)
