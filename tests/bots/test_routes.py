from math import dist

import pytest

from companion.bots.routes import inches_to
from companion.rules.space.ship import Section, Ship, Solid


def test_in_the_open_the_way_is_straight():
    end = (23, 1, 0)
    found = inches_to(Ship(), False, (end,))
    assert found == pytest.approx({cube: dist(cube, end) for cube in Ship().open_cubes})


def test_round_a_bend_it_is_longer():
    ship = Ship((Section(12), Section(10, prefix="B", origin=(11, 4, 0), heading=(0, 1, 0))))
    start, corner, end = (0, 0, 0), (8, 3, 0), (9, 13, 0)
    by_the_corner = dist(start, corner) + dist(corner, end)
    assert inches_to(ship, False, (end,))[start] == pytest.approx(by_the_corner, rel=0.1)


def test_a_low_wall_bars_the_way_only_with_the_gravity_on():
    ship = Ship(solids=(Solid("wall", (10, 0, 0), (10, 3, 0)),))
    assert (0, 0, 0) in inches_to(ship, False, ((23, 0, 0),))
    assert (0, 0, 0) not in inches_to(ship, True, ((23, 0, 0),))
