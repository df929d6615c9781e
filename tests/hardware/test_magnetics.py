from dataclasses import replace
from functools import cache

import magpylib
import numpy as np
import pytest
from click.testing import CliRunner

from hardware.magnetics.__main__ import command
from hardware.magnetics.field import Stack, solve
from hardware.magnetics.sensors import (
    REED,
    along_reed,
    hold_verdict,
    lay_reed,
    pull_needed,
    read_hall,
)
from hardware.magnetics.steel import MU0

solved = cache(solve)


def disc(stack, middle):
    """magpylib works in metres."""
    return magpylib.magnet.Cylinder(
        polarization=(0, 0, stack.remanence),
        dimension=(stack.diameter / 1e3, stack.height / 1e3),
        position=(0, 0, middle / 1e3),
    )


@pytest.mark.parametrize("size", [(20, 1), (6, 2)])
@pytest.mark.parametrize("depth", [2, 3, 8])
def test_with_no_sheet_the_field_is_magpylibs(size, depth):
    stack = Stack(*size, sheet=0, recoil=1)
    radii = np.array([0, 2, 5, 9, 11, 12.7, 25.4])
    points = [(radius / 1e3, 0, -depth / 1e3) for radius in radii]
    exact = disc(stack, stack.gap + stack.height / 2).getB(points) * 1e3
    field = solved(stack)
    one_percent = np.abs(exact).max() / 100
    assert field.axial(radii, depth) == pytest.approx(exact[:, 2], abs=one_percent)
    assert field.radial(radii, depth) == pytest.approx(exact[:, 0], abs=one_percent)


def test_thick_steel_pulls_as_the_magnets_mirror_image_would():
    stack = Stack(10, 1, sheet=3, gap=0.5, recoil=1)
    image = disc(stack, -stack.gap - stack.height / 2)
    # The magnet is a band of current round its rim, in the image's field.
    heights = stack.gap + stack.height * (np.arange(50) + 0.5) / 50
    outward = image.getB([(stack.diameter / 2e3, 0, z / 1e3) for z in heights])[:, 0].mean()
    current = stack.remanence / MU0 * stack.height / 1e3
    exact = current * np.pi * stack.diameter / 1e3 * outward
    assert solved(stack).pull == pytest.approx(exact, rel=0.02)


# From the separate finite-element model that the board was designed with.
@pytest.mark.parametrize(
    ("stack", "pull", "field", "holding", "sensing"),
    [
        (Stack(20, 1, 0), 0, 55, "slides", "senses"),
        (Stack(20, 1, 0.05), 0.73, 46, "slides", "senses"),
        (Stack(20, 1, 0.2), 3.26, 29, "holds", "senses"),
        (Stack(20, 1, 0.5), 8.5, 5.7, "holds", "marginal"),
        (Stack(20, 1, 0.8), 9.5, 1.6, "holds", "blind"),
        (Stack(10, 2, 0.2), 3.22, 83, "holds", "senses"),
        (Stack(6, 2, 0.2), 2.36, 63, "holds", "senses"),
        (Stack(6, 2, 0.5), 5.2, 5.1, "holds", "blind"),
    ],
)
def test_it_agrees_with_the_design_figures(stack, pull, field, holding, sensing):
    found = solved(replace(stack, sheet_radius=50.8))  # as wide as a face
    assert found.pull == pytest.approx(pull, rel=0.02)
    assert found.axial(0, 2) == pytest.approx(field, rel=0.05)
    assert hold_verdict(found.pull, pull_needed(25, 0.3)) == holding
    assert read_hall(found).verdict == sensing


def test_a_finer_mesh_changes_little():
    usual, fine = solved(Stack()), solve(Stack(), fineness=1.5)
    assert usual.pull == pytest.approx(fine.pull, rel=0.005)
    assert usual.axial([0, 9, 11], 3) == pytest.approx(fine.axial([0, 9, 11], 3), abs=0.15)


def test_one_figure_never_trips_two_cells():
    reading = read_hall(solved(Stack()))
    assert reading.trips_within == pytest.approx(10.7, abs=0.15)
    assert reading.trips_within < reading.never_beyond < 25.4 / 2


def test_cells_too_close_for_the_magnet_are_crosstalk():
    assert read_hall(solved(Stack()), pitch=15).verdict == "crosstalk"


def test_a_reed_under_the_centre_feels_nothing():
    under = along_reed(solved(Stack(6, 2)), REED.depth, 10, np.zeros(1), np.zeros(1))
    assert under == pytest.approx(0, abs=1e-6)


def test_reeds_suit_a_small_magnet_and_not_a_large_one():
    small, large = lay_reed(solved(Stack(6, 2))), lay_reed(solved(Stack()))
    assert (small.verdict, large.verdict) == ("senses", "crosstalk")
    assert small.least_pitch <= 25.4 < large.least_pitch


@pytest.mark.parametrize("sensor", ["hall", "reed"])
def test_the_command_gives_a_verdict_and_a_plot(sensor, tmp_path, monkeypatch):
    monkeypatch.setattr("hardware.magnetics.plot.SHEETS", (0.3,))
    plot = tmp_path / "plot.svg"
    result = CliRunner().invoke(command, ["--magnet", "6 x 2", "--sensor", sensor, "--plot", plot])
    assert "It holds on a wall. It is sensed." in result.output
    assert "6 x 2 mm magnet" in plot.read_text()


@pytest.mark.parametrize(
    "words", ["--magnet big", "--magnet 0x1", "--sheet nan", "--release 9", "--plot a.doc"]
)
def test_bad_input_names_the_option(words):
    result = CliRunner().invoke(command, words.split())
    assert result.exit_code == 2
    assert words.split()[0] in result.output
