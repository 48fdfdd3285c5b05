"""Writes talk.pptx, the example deck. Needs python-pptx."""

from pathlib import Path

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.text import PP_ALIGN
from pptx.util import Inches, Pt

SLIDES = {
    "Why backups fail": [
        "Most teams never test a restore until the day they need one",
        "A copy on the same disk is not a backup",
        "Ransomware looks for network drives before it does anything else",
        "Silent corruption can spread to every copy for months",
    ],
    "The 3-2-1 rule": [
        "Keep three copies of anything you would miss",
        "Store them on two different kinds of media",
        "\tA laptop and its own second partition count as one",
        "Send one copy to another building, or to cloud storage",
    ],
    "What a drill looks like": [
        "Pick one folder at random on the first Monday of the month",
        "Restore it to an empty machine and compare checksums",
        "Write down the recovery time, and tell the whole team",
        "Automate the steps that you had to look up",
    ],
    "Questions?": [],
}


def main() -> None:
    deck = Presentation()
    deck.core_properties.title = "Backups that work"
    deck.core_properties.last_modified_by = deck.core_properties.comments = ""
    deck.slide_width, deck.slide_height = Inches(10), Inches(5.625)
    for title, bullets in SLIDES.items():
        slide = deck.slides.add_slide(deck.slide_layouts[1 if bullets else 5])
        for shape, top, height in zip(slide.placeholders, (0.35, 1.5), (1, 3.7), strict=False):
            shape.left, shape.width = Inches(0.6), Inches(8.8)
            shape.top, shape.height = Inches(top), Inches(height)
        slide.shapes.title.text = title
        heading = slide.shapes.title.text_frame.paragraphs[0]
        heading.alignment = PP_ALIGN.LEFT
        heading.runs[0].font.size = Pt(38)
        heading.runs[0].font.color.rgb = RGBColor(0x3D, 0x3B, 0xC4)
        for index, bullet in enumerate(bullets):
            body = slide.placeholders[1].text_frame
            paragraph = body.add_paragraph() if index else body.paragraphs[0]
            paragraph.text, paragraph.level = bullet.strip(), bullet.count("\t")
            paragraph.runs[0].font.size = Pt(24 - 3 * paragraph.level)
            paragraph.space_after = Pt(10)
    deck.save(Path(__file__).with_name("talk.pptx"))


if __name__ == "__main__":
    main()
