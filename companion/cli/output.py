"""Plain tables and JSON, in which users' text stays text."""

import json
from collections.abc import Iterable, Sequence

import click
from rich.cells import cell_len

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON alone.")


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Nothing is cut or folded to fit the window, so every name stays whole."""
    lines = [[*headings], *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for number, line in enumerate(lines):
        cells = (
            cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)
        )
        click.secho("  ".join(cells).rstrip(), bold=number == 0 or None)


def print_notes(notes: Sequence[str], err: bool = False) -> None:
    if notes:
        click.secho("\nNotes", bold=True, err=err)
    for note in notes:
        click.echo(f"  {note}", err=err)
