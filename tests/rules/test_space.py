"""Cubes, faces and cells, and how things are measured among them."""

import random
from fractions import Fraction
from itertools import pairwise, product

import pytest

from companion.rules.space import measure
from companion.rules.space.cubes import SIDES, add, box, carve
from companion.rules.space.shadows import in_sight
from companion.rules.space.ship import Cover, Section, Ship, Solid, Spot
from companion.rules.space.walking import walk
from companion.rules.table import sight
from tests.rules.builder import CONTROLLED, CORRIDOR, Skirmish, blue, crate, cube, red

# A corridor 8 long, whose right wall opens at columns 5 to 8 into another.
BEND = Ship((Section(8), Section(6, prefix="B", origin=(7, 4, 0), heading=(0, 1, 0))))


def span(a, b):
    return measure.span(CORRIDOR.cells[a].point, CORRIDOR.cells[b].point)


def on_foot(ship, a, b, barred=()):
    stride = walk(ship, a, 99, barred).get(b)
    return stride and stride.length / 2


def clear(a, b, *solids, figures=()):
    grid = Ship(solids=solids).grid
    return grid.clear(cube(a), cube(b), grid.bits(map(cube, figures)))


class TestCells:
    def test_the_standard_corridor_has_384(self):
        assert len(CORRIDOR.cells) == len(CORRIDOR.inside) == 384

    @pytest.mark.parametrize(
        ("name", "point"),
        [
            ("F7b", (6.5, 1.5, 0)),
            ("C7b", (6.5, 1.5, 4)),
            ("L7b", (6.5, 0, 1.5)),
            ("R24d", (23.5, 4, 3.5)),
        ],
    )
    def test_each_has_its_base_point(self, name, point):
        assert tuple(half / 2 for half in CORRIDOR.cells[name].point) == point

    def test_letter_case_is_ignored(self):
        assert (CORRIDOR.find(" f12C ").name, BEND.find("bf3A").name) == ("F12c", "BF3a")
        assert [CORRIDOR.find(name) for name in ("F25a", "F1e", "")] == [None] * 3

    def test_cells_in_a_corner_share_a_cube(self):
        assert cube("F5a") == cube("L5a") != cube("L5b")

    def test_a_wall_has_none_where_it_opens_into_another_section(self):
        assert "R4a" in BEND.cells and "R5a" not in BEND.cells and "F5d" in BEND.cells


class TestDistance:
    def test_it_is_straight_from_base_point_to_base_point(self):
        assert round(measure.inches(span("F1a", "C9d")), 2) == 9.43

    def test_afloat_it_is_from_the_cubes_centre(self):
        afloat = CORRIDOR.point(Spot((0, 1, 1)))
        assert measure.inches(measure.span(afloat, CORRIDOR.cells["F1b"].point)) == 1.5

    def test_floor_to_ceiling_is_exactly_one_four_inch_band(self):
        assert [measure.bands(span("F1a", cell), 4) for cell in ("F1a", "C1a", "C1b")] == [1, 1, 2]

    def test_bands_round_up(self):
        for squared, inches in product(range(1500), (1, 2, 6)):
            least = next(n for n in range(1, 99) if (2 * n * inches) ** 2 >= squared)
            assert measure.bands(squared, inches) == least


class TestWalking:
    @pytest.mark.parametrize(
        ("end", "inches"),
        [("F6a", 1), ("F6b", 1.5), ("F8b", 3.5), ("L5a", 1), ("L5b", 2), ("C5a", 5)],
    )
    def test_straight_is_1_a_diagonal_1_and_a_half_and_a_seam_1(self, end, inches):
        assert on_foot(CORRIDOR, "F5a", end) == inches

    def test_no_diagonal_round_a_solids_corner(self):
        assert on_foot(Ship(solids=(crate("F6a"),)), "F5a", "F6b") == 2

    def test_a_shut_door_bars_the_way_until_it_opens(self):
        ship = Ship(solids=(crate("F6a", "C6d", name="door"),))
        assert on_foot(ship, "F5a", "F7a") is None
        assert on_foot(ship.without(frozenset({"door"})), "F5a", "F7a") == 2

    def test_the_floor_carries_on_round_a_bend_and_a_wall_round_its_corner(self):
        assert on_foot(BEND, "F8d", "BF1a") == 1
        assert on_foot(BEND, "R4b", "BR1b") == 1
        assert on_foot(BEND, "F4d", "BF1d") == 2

    def test_it_is_the_same_both_ways(self):
        ship = Ship(BEND.sections, (crate("F3b", "F4c"),))
        names = random.Random(1).sample(
            [n for n, c in ship.cells.items() if c.cube in ship.open_cubes], 12
        )
        ways = {name: walk(ship, name, 99) for name in names}
        assert all(ways[a][b].length == ways[b][a].length for a in names for b in names)


class TestClearLine:
    def test_the_inside_of_a_solid_or_of_a_figures_cube_blocks_it(self):
        assert clear("F1a", "F5a") and clear("F1a", "F5a", crate("F3b"), figures=["F1a", "F5a"])
        assert not clear("F1a", "F5a", crate("F3a")) and not clear("F1a", "F5a", figures=["F3a"])

    def test_it_passes_one_solids_edge_but_not_the_crack_between_two(self):
        assert clear("F1a", "F2b", crate("F2a"))
        assert not clear("F1a", "F2b", crate("F2a"), crate("F1b"))

    def test_figures_make_no_crack(self):
        assert clear("F1a", "F2b", figures=["F2a", "F1b"])

    def test_outside_the_ship_is_solid(self):
        assert BEND.grid.clear((6, 0, 0), (6, 9, 0)) and not BEND.grid.clear((0, 0, 0), (6, 9, 0))


def slow_clear(ship, a, b, figures):
    """The rule as it is worded, in fractions, sharing nothing with the code."""

    def at(t):
        return [Fraction(1, 2) + p + t * (q - p) for p, q in zip(a, b, strict=True)]

    def cubes_at(t):
        return set(product(*({int(x) - 1, int(x)} if x % 1 == 0 else {x // 1} for x in at(t))))

    planes = ((p, q, n) for p, q in zip(a, b, strict=True) for n in range(min(p, q), max(p, q)))
    crossings = sorted({(n - p + Fraction(1, 2)) / (q - p) for p, q, n in planes})
    times = [0, *crossings, 1]
    path = [cubes_at(Fraction(t + u, 2)).pop() for t, u in pairwise(times)]
    if any(c not in ship.open_cubes or c in figures for c in path[1:-1]):
        return False
    for t, before, after in zip(crossings, path, path[1:], strict=False):
        meeting, reached = cubes_at(t) & ship.open_cubes, {before}
        for _ in meeting:
            reached |= {add(c, side) for c in reached for side in SIDES} & meeting
        if after not in reached:
            return False
    return True


def cluttered(seed):
    """A ship of odd sections, with solids and figures strewn about."""
    chance = random.Random(seed)
    sections = [Section(chance.randint(1, 7), chance.randint(1, 4), chance.randint(1, 4))]
    for prefix in "BD"[: seed % 3]:
        origin = add(chance.choice(sorted(sections[-1].cubes())), chance.choice(SIDES))
        heading = chance.choice([side for side in SIDES if not side[2]])
        sizes = (chance.randint(1, most) for most in (6, 3, 3))
        sections.append(Section(*sizes, prefix, origin=origin, heading=heading))
    inside = sorted(Ship(tuple(sections)).inside)
    corners = chance.sample(inside, len(inside) // 6)
    solids = (
        Solid("crate", c, add(c, chance.choice([(0, 0, 0)] * 9 + list(SIDES)))) for c in corners
    )
    ship = Ship(tuple(sections), tuple(solids))
    free = sorted(ship.open_cubes)
    return ship, free, chance.sample(free, min(4, len(free)))


@pytest.mark.parametrize("seed", range(24))
def test_clear_line_agrees_both_ways_with_a_slow_exact_one(seed):
    ship, free, figures = cluttered(seed)
    crowd = ship.grid.bits(figures)
    for a, b in product(figures, free):
        expected = slow_clear(ship, a, b, figures)
        assert ship.grid.clear(a, b, crowd) == ship.grid.clear(b, a, crowd) == expected, (a, b)


def test_all_lines_at_once_agree_with_one_at_a_time():
    for seed in range(300):
        ship, free, figures = cluttered(seed)
        crowd = ship.grid.bits(figures)
        for start in figures:
            ends = (end for end in free if end == start or end not in figures)
            expected = {end for end in ends if ship.grid.clear(start, end, crowd)}
            assert in_sight(ship, start, figures) == expected, (seed, start)


@pytest.mark.parametrize(
    "hole", [((1, 1, 1), (2, 1, 3)), ((-1, 0, 2), (9, 2, 2)), ((7, 7, 7), (8, 8, 8))]
)
def test_carving_a_box_leaves_every_other_cube_once(hole):
    block = (0, 0, 0), (3, 3, 4)
    left = sorted(c for part in carve(block, hole) for c in box(*part))
    assert left == sorted(set(box(*block)) - set(box(*hole)))


class TestNearAndTouching:
    def test_near_a_surface_is_side_to_side_with_a_face_or_a_solid(self):
        ship = Ship(solids=(crate("F6b"),))
        assert ship.near_surface(cube("C3b")) and ship.near_surface((5, 1, 1))
        assert not ship.near_surface((4, 1, 1))

    def test_open_ends_and_openings_are_no_surface(self):
        assert not CORRIDOR.near_surface((0, 1, 1))
        assert BEND.near_surface((2, 3, 1)) and not BEND.near_surface((5, 3, 1))

    def test_touching_is_by_side_edge_or_corner_with_a_clear_line(self):
        others = (1, 0, 0), (1, 1, 0), (1, 1, 1), (2, 0, 0)
        assert [measure.touching(CORRIDOR, (0, 0, 0), c) for c in others] == [True] * 3 + [False]
        assert not measure.touching(Ship(solids=(crate("F2a"), crate("F1b"))), (0, 0, 0), (1, 1, 0))


class TestCover:
    @staticmethod
    def cover(*solids, shooter="C1b", **ito):
        return sight.cover(
            Skirmish(*solids, Vega=red(shooter), Ito=blue("F5b", **ito)).state, "Vega", "Ito"
        )

    def test_it_is_a_solid_beside_the_target_on_the_shooters_side(self):
        assert self.cover(crate("F4b", cover=Cover.SOFT)) is Cover.SOFT
        for elsewhere in ("F6b", "F5a", "F3b", "F4a"):
            assert self.cover(crate(elsewhere)) is Cover.NONE

    def test_the_better_of_two_counts(self):
        assert self.cover(crate("F4b", cover=Cover.SOFT), crate("F5c"), shooter="C1d") is Cover.HARD

    def test_a_figure_in_flight_has_none(self):
        assert self.cover(crate("F4b"), status=CONTROLLED) is Cover.NONE
