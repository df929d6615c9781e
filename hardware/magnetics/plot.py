"""The field that a sensor meets as a figure slides past, and how the sheet changes things."""

from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hardware.figures import BLUE, GREEN, GREY, ORANGE, new_figure
from hardware.magnetics.field import Field, solve
from hardware.magnetics.sensors import HallReading, ReedLayout, Sensor, along_reed

SHEETS = (0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.65, 0.8)
OFF_CENTRE = "Figure's distance from the cell's centre (mm)"


def plot_hall(
    field: Field, sensor: Sensor, reading: HallReading, pitch: float, needed: float
) -> Figure:
    figure = new_figure(11, 3.8)
    across, signal, pull = figure.subplots(1, 3, width_ratios=(1.6, 1, 1))
    places = np.linspace(-1.3 * pitch, 1.3 * pitch, 261)
    across.plot(places, field.axial(places, sensor.depth), color=BLUE)
    _mark(across, sensor, reading.trips_within, pitch)
    across.set(title=_title(field, sensor), xlabel=OFF_CENTRE, ylabel="Field through it (mT)")

    sheets = sorted({*SHEETS, field.stack.sheet})
    fields = [solve(replace(field.stack, sheet=sheet), fineness=0.7) for sheet in sheets]
    signal.plot(sheets, [each.axial(0, sensor.depth) for each in fields], color=BLUE)
    signal.plot(field.stack.sheet, reading.centre, "o", color=BLUE)
    _level(signal, sensor.operate, "switches on")
    signal.set(title="Thick steel hides the magnet", xlabel="Sheet (mm)", ylabel="Field (mT)")
    pull.plot(sheets, [each.pull for each in fields], color=BLUE)
    pull.plot(field.stack.sheet, field.pull, "o", color=BLUE)
    _level(pull, needed, "stays on a wall")
    pull.set(title="Thin steel drops the figure", xlabel="Sheet (mm)", ylabel="Pull (N)")
    for axes in (signal, pull):
        axes.set_ylim(bottom=0)
    return figure


def plot_reed(
    field: Field, sensor: Sensor, layout: ReedLayout, pitch: float, length: float
) -> Figure:
    figure = new_figure(11, 4)
    across, above = figure.subplots(1, 2, width_ratios=(1.5, 1))
    places = np.linspace(-1.4 * pitch, 1.4 * pitch, 141)
    along = along_reed(field, sensor.depth, length, layout.offset - places, 0 * places)
    across.plot(places, np.abs(along), color=BLUE)
    _mark(across, sensor, layout.closes_within, pitch)
    across.set(title=_title(field, sensor), xlabel=OFF_CENTRE, ylabel="Field along it (mT)")

    x, y = np.meshgrid(places, places)
    plan = np.abs(along_reed(field, sensor.depth, length, layout.offset - x, y))
    levels = (sensor.release, sensor.operate, 1e4)
    above.contourf(x, y, plan, levels=levels, colors=("#fbe3c4", "#bfe3d6"))
    above.plot(layout.offset + np.array([-0.5, 0.5]) * length, (0, 0), color=BLUE, linewidth=4)
    above.plot(*(pitch * np.mgrid[-1:2, -1:2].reshape(2, -1)), "+", color="black")
    for edge in (-pitch / 2, pitch / 2):
        above.axvline(edge, color=GREY, linewidth=0.6)
        above.axhline(edge, color=GREY, linewidth=0.6)
    above.set(title="A figure on green closes it; on orange, may", aspect="equal", xlabel="mm")
    return figure


def _title(field: Field, sensor: Sensor) -> str:
    stack = field.stack
    return (
        f"{stack.diameter:g} x {stack.height:g} mm magnet, {stack.sheet:g} mm sheet, "
        f"sensor {sensor.depth:g} mm under"
    )


def _mark(axes: Axes, sensor: Sensor, within: float, pitch: float) -> None:
    axes.axvspan(-within, within, color=GREEN, alpha=0.13, linewidth=0)
    axes.axhline(0, color=GREY, linewidth=0.6)
    for centre in (-pitch, pitch):
        axes.axvline(centre, ymax=0.9, color=GREY, linewidth=0.6, linestyle=":")
        axes.text(
            centre, 0.97, "next cell", transform=axes.get_xaxis_transform(), ha="center", va="top"
        )
    _level(axes, sensor.operate, "switches on")


def _level(axes: Axes, level: float, meaning: str) -> None:
    axes.axhline(level, color=ORANGE, linewidth=1, linestyle="--")
    axes.annotate(
        meaning,
        (1, level),
        xycoords=axes.get_yaxis_transform(),
        xytext=(0, 3),
        textcoords="offset points",
        ha="right",
        color=ORANGE,
    )
