"""`python -m hardware.corridor`: cutting files for plywood of another thickness."""

from pathlib import Path

import click

from hardware.corridor.parts import PLY
from hardware.corridor.sheets import write_all


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--ply", default=PLY, show_default=True, help="Its thickness as you measure it, mm.")
def command(folder: Path, ply: float) -> None:
    """Write the cutting files into FOLDER."""
    if not 2 <= ply <= 4:  # a thicker rail would stand on a tile's parts
        raise click.BadParameter("The frame suits plywood of 2 to 4 mm.", param_hint="--ply")
    try:
        sheets = write_all(folder, ply)
    except OSError as error:
        raise click.BadParameter(f"{folder}: {error.strerror}.", param_hint="FOLDER") from error
    for sheet in sheets:
        click.echo("{}.dxf and .svg: {:.0f} x {:.0f} mm".format(folder / sheet.name, *sheet.size))


if __name__ == "__main__":
    command(prog_name="python -m hardware.corridor")
