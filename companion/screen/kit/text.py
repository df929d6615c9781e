"""Measuring, wrapping and rendering text, in pixels. Everything is cached."""

import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pygame

from companion.screen.kit.theme import Colour

FONTS = Path(__file__).parent.parent / "fonts"
INTER = {False: str(FONTS / "Inter-Medium.otf"), True: str(FONTS / "Inter-Bold.otf")}
# For scripts that Inter lacks: the usual wide fonts of Linux, Windows and macOS.
FALLBACKS = (
    *("dejavusans", "notosanscjksc", "notosanscjkjp", "droidsansfallback", "freesans"),
    *("notosansarabic", "notosanshebrew", "notosansdevanagari", "notosansthai"),
    *("segoeui", "microsoftyahei", "malgungothic", "nirmalaui", "arialunicodems"),
)
CAP_HEIGHT = 0.727  # of Inter, as a share of its size


class Type(NamedTuple):
    pixels: int
    bold: bool


@cache
def _font(path: str, pixels: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(path, pixels)


def _has(path: str, letter: str) -> bool:
    # pygame measures a missing glyph as the font's empty box, and pygame-ce as None.
    found, missing = _font(path, 64).metrics(letter + "\uffff")[:2]
    return bool(found) and found != missing


@cache
def _fallback(letter: str) -> str | None:
    if letter.isascii() or _has(INTER[False], letter):
        return None
    paths = filter(None, map(pygame.font.match_font, FALLBACKS))
    return next((path for path in paths if _has(path, letter)), None)


def _runs(text: str, kind: Type) -> list[tuple[pygame.font.Font, str]]:
    if text.isascii() and text.isprintable():
        return [(_font(INTER[kind.bold], kind.pixels), text)]
    shown = (" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    return [
        (_font(path or INTER[kind.bold], kind.pixels), "".join(letters))
        for path, letters in groupby(shown, _fallback)
    ]


@lru_cache(maxsize=8192)
def width(text: str, kind: Type) -> int:
    return sum(font.size(run)[0] for font, run in _runs(text, kind))


@lru_cache(maxsize=400)
def render(text: str, kind: Type, colour: Colour) -> tuple[pygame.Surface, int]:
    """The picture of a line, and how far down it the baseline is."""
    runs = [(font, run) for font, run in _runs(text, kind) if font.size(run)[0]]
    if len(runs) == 1:
        font, run = runs[0]
        return font.render(run, True, colour), font.get_ascent()
    baseline = max((font.get_ascent() for font, _ in runs), default=0)
    line = pygame.Surface((width(text, kind), baseline + kind.pixels // 2), pygame.SRCALPHA)
    x = 0
    for font, run in runs:
        x += line.blit(font.render(run, True, colour), (x, baseline - font.get_ascent())).w
    return line, baseline


def _most_that_fits(text: str, kind: Type, room: int, ending: str = "") -> int:
    low, high = 0, min(len(text), room)
    while low < high:
        middle = (low + high + 1) // 2
        if width(text[:middle] + ending, kind) <= room:
            low = middle
        else:
            high = middle - 1
    return low


@lru_cache(maxsize=1024)
def shorten(text: str, kind: Type, room: int) -> str:
    if width(text, kind) <= room:
        return text
    if width("…", kind) > room:
        return ""
    return text[: _most_that_fits(text, kind, room, "…")].rstrip() + "…"


def wrap(text: str, kind: Type, room: int) -> tuple[str, ...]:
    """Breaks at spaces, and inside a word only if it is longer than a line."""
    lines = []
    for paragraph in text.splitlines():
        rest = paragraph
        while width(rest[:room], kind) > room and len(rest) > 1:
            most = max(_most_that_fits(rest, kind, room), 1)
            space = rest.rfind(" ", 1, most + 1)
            end = space if space > 0 else most
            lines.append(rest[:end])
            rest = rest[end:].lstrip(" ")
        if rest or not paragraph:
            lines.append(rest)
    return tuple(lines)
