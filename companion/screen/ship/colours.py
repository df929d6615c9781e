"""The colour of each cell, shared by the flat map and the 3-D view."""

from companion.game.views import Bands
from companion.rules.space.ship import Cell, Cover, Solid
from companion.screen.kit import theme
from companion.screen.kit.theme import Colour
from companion.screen.ship.scene import Scene

DECKS: dict[str, Colour] = {
    "F": (52, 64, 86),
    "C": (44, 54, 74),
    "L": (37, 46, 64),
    "R": (37, 46, 64),
}
BLOCKED: Colour = (21, 26, 36)
NEAREST: Colour = (196, 240, 226)
NEAR: Colour = (104, 190, 228)
FAR: Colour = (50, 62, 124)


def band_colour(bands: Bands, band: int) -> Colour:
    last = max(bands.legend)[0] if bands.legend else 1
    if last <= 1:
        return theme.mix(NEAR, FAR, 0.45)
    share = min((band - 1) / (last - 1), 1)
    if last <= 4:
        return theme.mix(NEAR, FAR, share)
    # Many bands need a longer ramp to be told apart.
    if share < 1 / 3:
        return theme.mix(NEAREST, NEAR, share * 3)
    return theme.mix(NEAR, FAR, share * 1.5 - 0.5)


def solid_colour(solid: Solid) -> Colour:
    return (150, 138, 118) if solid.cover is Cover.HARD else (112, 96, 72)


def cell_colour(scene: Scene, cell: Cell) -> Colour:
    if cell.name in scene.paint:
        return scene.paint[cell.name]
    if solid := scene.ship.solid_at.get(cell.cube):
        return solid_colour(solid)
    if scene.bands:
        band = scene.bands.cells.get(cell.name)
        return band_colour(scene.bands, band) if band else BLOCKED
    deck = DECKS[cell.face.letter]
    return theme.mix(deck, theme.GOOD, 0.2) if cell.cube in scene.areas else deck
