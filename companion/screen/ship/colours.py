"""The colour of each cell, shared by the flat map and the 3-D view."""

from collections.abc import Callable

from companion.game.views import Bands
from companion.rules.space.ship import Cell, Cover, Solid
from companion.screen.kit import theme
from companion.screen.kit.theme import Colour
from companion.screen.ship.scene import Scene

DECKS: dict[str, Colour] = {
    "F": (58, 72, 97),
    "C": (52, 64, 87),
    "L": (43, 54, 75),
    "R": (43, 54, 75),
}
BLOCKED: Colour = (38, 42, 50)
NEAREST: Colour = (196, 240, 226)
NEAR: Colour = (104, 190, 228)
FAR: Colour = (56, 70, 146)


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


def cell_colours(scene: Scene) -> Callable[[Cell], Colour]:
    bands, solids, paint = scene.bands, scene.ship.solid_at, scene.paint
    ramp = {band: band_colour(bands, band) for band in set(bands.cells.values())} if bands else {}

    def colour(cell: Cell) -> Colour:
        if cell.name in paint:
            return paint[cell.name]
        if cell.cube in solids:
            return solid_colour(solids[cell.cube])
        if bands:
            return ramp.get(bands.cells.get(cell.name, 0), BLOCKED)
        deck = DECKS[cell.face.letter]
        return theme.mix(deck, theme.GOOD, 0.2) if cell.cube in scene.areas else deck

    return colour
