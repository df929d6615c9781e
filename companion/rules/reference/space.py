"""Positions and measuring, on which both texts are silent."""

from companion.rules.reference.entry import HOUSE, Chapter, rule

CHAPTER = Chapter(
    "The ship",
    (
        rule(
            "cells",
            "Cubes and cells",
            (
                HOUSE,
                "The ship is divided into one-inch cubes, and its floor (F), ceiling (C) and walls "
                "(L, R) into one-inch cells. F12c is on the floor, in column 12 and row c. Rows "
                "count from the left wall, or on a wall from the floor.",
            ),
            (
                HOUSE,
                "A figure takes up a whole cube, so one on F5a also keeps others off L5a. While a "
                "figure floats in mid-air, its miniature waits on its last cell. A figure that is "
                "out takes up no room.",
            ),
        ),
        rule(
            "distance",
            "Distance and bands",
            (
                HOUSE,
                "Measure straight through the air between the middles of the two cells, or from "
                "the middle of the cube for a figure afloat. Any part of a band counts as a whole "
                "one, and even the shortest distance is one band.",
            ),
        ),
        rule(
            "on-foot",
            "Distance on foot",
            (
                HOUSE,
                'A step to the next cell is 1", as is a step onto another face. A diagonal step is '
                '1.5", and may not cut the corner of a solid. You may go through friends, but not '
                "through enemies, and must stop in a free cube.",
            ),
        ),
        rule(
            "line",
            "Clear line",
            (
                HOUSE,
                "Join the middles of the two cubes. The line is blocked if it cuts into a solid, "
                "the hull or a third figure's cube. It may graze an edge or a corner, but cannot "
                "slip through a crack where solids meet.",
            ),
            (HOUSE, "If the scenery on the table tells another story, the players' word stands."),
        ),
        rule(
            "surface",
            "Near a surface",
            (
                HOUSE,
                "A figure is near a surface when its cube lies flat against a floor, ceiling, wall "
                "or solid, or while it is Grappled. The open ends of the ship are no surface, and "
                "nobody can leave by them.",
            ),
        ),
        rule(
            "touching",
            "Touching",
            (
                HOUSE,
                "Two things touch when their cubes are neighbours, even by a corner, and the line "
                "between them is clear.",
            ),
        ),
        rule(
            "cover",
            "Cover",
            (
                HOUSE,
                "A figure has cover from a solid that lies flat against its cube, on the side that "
                "the shot comes from. Each solid is soft or hard cover. Nobody in flight has any.",
            ),
        ),
    ),
)
