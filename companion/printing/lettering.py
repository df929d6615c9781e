"""Text on the page: one embedded font, and what to do about letters that it lacks."""

import unicodedata
from functools import cache
from pathlib import Path

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

INK, FAINT, LINE = "#1c2430", "#5b6675", "#9aa5b4"


@cache
def font() -> TTFont:
    """Latin, Greek and Cyrillic. The screen's Inter has outlines that reportlab cannot embed."""
    inter = TTFont("Inter", Path(__file__).with_name("Inter-SemiBold.ttf"))
    registerFont(inter)
    return inter


class Names:
    """Makes people's names printable, and keeps a note of each that it had to change."""

    def __init__(self) -> None:
        self.changed: dict[str, str] = {}

    def __call__(self, name: str, otherwise: str) -> str:
        whole = " ".join(unicodedata.normalize("NFC", name).split())
        glyphs = font().face.charToGlyph
        kept = " ".join("".join(each for each in whole if glyphs.get(ord(each))).split())
        if kept == whole:
            return whole or otherwise
        mostly_there = 2 * len(kept) > len(whole) and any(map(str.isalpha, kept))
        return self.changed.setdefault(whole, kept if mostly_there else otherwise)


def write(
    canvas: Canvas,
    x: float,
    y: float,
    text: str,
    size: float,
    *,
    room: float = 1e6,
    centred: bool = False,
    colour: str = INK,
) -> None:
    """Text that is too wide for its room shrinks a little, and then loses its end."""
    measure = font().stringWidth
    size = max(min(size, size * room / (measure(text, size) or 1)), 0.8 * size)
    text = text[:300]
    while measure(text, size) > room + 0.01 and len(text) > 1:
        text = text[:-2].rstrip() + "…"
    canvas.setFillColor(colour)
    canvas.setFont(font().fontName, size)
    if centred:
        canvas.drawString(x - measure(text, size) / 2, y - 0.36 * size, text)
    else:
        canvas.drawString(x, y, text)
