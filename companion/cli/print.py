"""`handhold print`."""

import re
from pathlib import Path

import click

from companion.errors import BadInput
from companion.files.scenarios import load_scenario
from companion.printing.lettering import Names
from companion.printing.marks import marks_of
from companion.printing.pages import PAPERS, face_art
from companion.rules.space.ship import Ship


@click.command()
@click.argument("scenario", required=False)
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="a4",
    show_default=True,
)
@click.option("--plain", is_flag=True, help="Leave out scenery, tasks and start areas.")
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="[default: SCENARIO-PAPER.pdf]",
)
def command(scenario: str | None, paper: str, plain: bool, output: Path | None) -> None:
    """Write full-size art for every face, as a PDF. With no SCENARIO, the bare corridor."""
    names = Names()
    name, title, ship, marks = "corridor", "The standard corridor", Ship(), []
    if scenario is not None:
        chosen = load_scenario(scenario).scenario
        name, title, ship = chosen.name, chosen.title, chosen.ship
        marks = [] if plain else marks_of(chosen, names)
    stem = re.sub(r"\W+", "-", name)[:50].strip("-") or "scenario"
    path = output or Path(f"{stem}{'-plain' if plain else ''}-{paper}.pdf")
    pdf, pages = face_art(title, ship, marks, paper, names)
    _save(path, pdf)
    for given, printed in names.changed.items():
        click.echo(f"The font lacks letters of {given!r}, so it prints as {printed!r}.", err=True)
    click.echo(f"Wrote {pages} pages to {path}. Print at 100%, and check the rulers.")


def _save(path: Path, pdf: bytes) -> None:
    try:
        if path.is_file():
            with path.open("rb") as old:
                if old.read(4) not in (b"%PDF", b""):
                    raise BadInput(
                        f"{path} is not a PDF, so it is left alone. Choose another name."
                    )
        path.write_bytes(pdf)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from error
