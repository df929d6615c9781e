"""Where each miniature should stand, which is not always where the rules have its figure."""

from collections.abc import Mapping

from companion.rules.play import GameState
from companion.rules.space.measure import span
from companion.rules.table.events import Edit, Moved
from companion.rules.table.placing import cell_refusal


def stands(state: GameState, wanted: str | None = None) -> dict[str, str | None]:
    """One afloat waits on its last cell, or beside it if that cell is taken or `wanted`."""
    ship = state.ship
    found = {name: f.spot.cell if f.spot else None for name, f in state.figures.items()}
    in_use = (ship.cells.get(cell or "") for cell in (*found.values(), wanted))
    taken = {cell.cube for cell in in_use if cell}
    for name, figure in state.figures.items():
        if figure.spot and figure.last_cell and not found[name]:
            last = ship.cells[figure.last_cell]
            if last.cube in taken:
                free = (c for c in ship.cells.values() if c.cube in ship.open_cubes - taken)
                point = last.point
                last = min(free, key=lambda cell: span(cell.point, point), default=last)
            found[name] = last.name
            taken.add(last.cube)
    return found


def as_it_stands(state: GameState, standing: Mapping[str, str]) -> Edit | None:
    """The edit that puts figures where their miniatures are, as far as that is legal."""
    due = stands(state)
    moving = {name: cell for name, cell in standing.items() if due.get(name) not in (None, cell)}
    while moving:
        # They move together, so each may take a cube that another leaves.
        after = state
        for name in moving:
            after = after.update(name, spot=None)
        for name, cell in moving.items():
            if cell_refusal(after, name, cell):
                del moving[name]
                break
            after = after.update(name, spot=state.ship.cells[cell].spot)
        else:
            moves = (
                Moved(n, state.figures[n].spot, after.figures[n].place, "umpire") for n in moving
            )
            return Edit("The table is accepted as it stands.", tuple(moves))
    return None
