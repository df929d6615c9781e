"""`python -m hardware.magnetics`: try a magnet, a sheet and a sensor before buying them."""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from hardware.figures import save
from hardware.magnetics import sensors
from hardware.magnetics.field import Stack, solve
from hardware.magnetics.plot import plot_hall, plot_reed

Decorator = Callable[[Callable[..., None]], Callable[..., None]]

REMANENCE = {"N35": 1.19, "N38": 1.24, "N42": 1.30, "N45": 1.35, "N48": 1.39, "N52": 1.45}
HOLDING = {
    "holds": "It holds on a wall.",
    "marginal": "It barely holds on a wall: a knock will move it.",
    "slides": "It slides off a wall. Use a stronger magnet, a thinner print or thicker steel.",
}
SENSING = {
    "senses": "It is sensed.",
    "marginal": "It is barely sensed. Use thinner steel, a taller magnet or a nearer sensor.",
    "blind": "It is not sensed. Use thinner steel, a taller magnet or a nearer sensor.",
    "crosstalk": "Cells disturb each other. Use a smaller magnet or a wider pitch.",
}


class Between(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if math.isnan(number):
            self.fail(f"{value} is not a number.", param, ctx)
        return number


def _disc(ctx: click.Context, param: click.Parameter, text: str) -> tuple[float, float]:
    size = re.fullmatch(r"\s*(\d*\.?\d+)\s*[xX*\u00d7]\s*(\d*\.?\d+)\s*(mm)?\s*", text)
    if not size or not (2 <= float(size[1]) <= 40 and 0.3 <= float(size[2]) <= 10):
        raise click.BadParameter("Give a diameter of 2-40 mm by a height of 0.3-10 mm, as 20x1.")
    return float(size[1]), float(size[2])


def _number(name: str, low: float, high: float, default: float | None, meaning: str) -> Decorator:
    return click.option(name, type=Between(low, high), default=default, metavar="N", help=meaning)


@click.command(context_settings={"show_default": True})
@click.option("--magnet", default="20x1", callback=_disc, help="Diameter x height of a disc, mm.")
@click.option("--grade", type=click.Choice(list(REMANENCE), case_sensitive=False), default="N42")
@_number("--sheet", 0, 3, 0.2, "Thickness of the steel, mm.")
@_number("--hardness", 0.3, 5, 1, "How many times harder to magnetise than mild steel.")
@_number("--gap", 0.05, 5, 0.2, "Print and glue between magnet and steel, mm.")
@click.option("--sensor", "kind", type=click.Choice(["hall", "reed"]), default="hall")
@_number("--depth", 0.3, 20, 3, "From the steel's underside to the sensor, mm.")
@_number("--operate", 0.05, 200, None, "Sure to be on, mT: 3.9 for hall, 2 for reed.")
@_number("--release", 0.01, 200, None, "Sure to be off, mT: 0.9 for hall, 0.5 for reed.")
@_number("--length", 1, 30, sensors.REED_LENGTH, "Of a reed's glass, mm.")
@_number("--pitch", 12, 100, sensors.PITCH, "From cell to cell, mm.")
@_number("--grams", 1, 1000, 25, "Weight of a figure with its base.")
@_number("--friction", 0.05, 1.5, 0.3, "Of the base on the print; 0.3 is matt paper.")
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="A PNG, SVG or PDF.")
def command(
    magnet: tuple[float, float], grade: str, kind: str, plot: Path | None, **given: Any
) -> None:
    """Calculate whether a figure holds on the steel, and is sensed through it."""
    if plot and plot.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise click.BadParameter("End the name in .png, .svg or .pdf.", param_hint="--plot")
    levels = {key: given[key] for key in ("operate", "release", "depth") if given[key] is not None}
    sensor = replace(sensors.HALL if kind == "hall" else sensors.REED, **levels)
    if sensor.release >= sensor.operate:
        raise click.UsageError(f"--release ({sensor.release:g}) must be less than --operate.")
    stack = Stack(
        *magnet, given["sheet"], given["gap"], REMANENCE[grade], hardness=given["hardness"]
    )
    field, pitch = solve(stack), given["pitch"]
    needed = sensors.pull_needed(given["grams"], given["friction"])
    click.echo(f"Pull      {field.pull:.2f} N; {given['grams']:g} g on a wall needs {needed:.2f} N")
    result: sensors.HallReading | sensors.ReedLayout
    if kind == "hall":
        result = sensors.read_hall(field, sensor, pitch)
        click.echo(f"Field     {result.centre:.1f} mT; about {result.crowded:.1f} mT in a crowd")
        within = result.trips_within
    else:
        result = sensors.lay_reed(field, sensor, pitch, given["length"])
        click.echo(f"Offset    the reed's middle {result.offset:g} mm from the cell's centre")
        click.echo(f"Field     {result.centre:.1f} mT; up to {result.stray:.2f} mT from a crowd")
        click.echo(f"Pitch     {result.least_pitch:g} mm or more")
        within = result.closes_within
    if within:
        click.echo(f"Trips     within {within:.1f} mm; never beyond {result.never_beyond:.1f} mm")
    holding = HOLDING[sensors.hold_verdict(field.pull, needed)]
    click.echo(f"Verdict   {holding} {SENSING[result.verdict]}")
    if plot:
        if isinstance(result, sensors.HallReading):
            figure = plot_hall(field, sensor, result, pitch, needed)
        else:
            figure = plot_reed(field, sensor, result, pitch, given["length"])
        try:
            save(figure, plot)
        except OSError as error:
            raise click.BadParameter(f"{plot}: {error.strerror}.", param_hint="--plot") from error


if __name__ == "__main__":
    command(prog_name="python -m hardware.magnetics")
