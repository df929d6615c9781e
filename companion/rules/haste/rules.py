"""The haste game's table options and numbers."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from companion.rules.freefall.state import FreeFallRules
from companion.rules.haste.pools import Wild
from companion.rules.table.options import NO_YES, TableOption
from companion.rules.table.scenario import Ladder


class ArmourPenalty(StrEnum):
    """What armour costs, besides starting a level later."""

    NONE = "none"
    AGILITY = "agility"  # dodge, parries, melee, Perception and Move
    DEXTERITY = "dexterity"  # every Dexterity skill


@dataclass(frozen=True, kw_only=True)
class HasteRules(FreeFallRules):
    OPTIONS: ClassVar[tuple[TableOption, ...]] = (
        *FreeFallRules.OPTIONS,
        TableOption("dodge_costs_die", "A dodge costs an action's die", NO_YES, "defence"),
        TableOption(
            "armour_penalty",
            "Armour's penalty",
            (
                (ArmourPenalty.NONE, "Only slows"),
                (ArmourPenalty.AGILITY, "Defence and Move"),
                (ArmourPenalty.DEXTERITY, "All Dexterity"),
            ),
            "armour",
        ),
        TableOption(
            "wild",
            "Wild die",
            ((Wild.ADD, "A 1 adds"), (Wild.REMOVE, "A 1 removes"), (Wild.OFF, "Off")),
            "wild-die",
        ),
        TableOption(
            "haste_cap", "Cap on haste", ((None, "None"), *((n, str(n)) for n in range(6))), "haste"
        ),
        TableOption("minions", "Minions go out at the first wound", NO_YES, "wounds"),
    )

    dodge_costs_die: bool = False
    armour_penalty: ArmourPenalty = ArmourPenalty.NONE
    wild: Wild = Wild.ADD
    haste_cap: int | None = None
    minions: bool = False

    metres_an_inch: float = 2
    point_blank: int = 3  # under this many metres
    ranges: Ladder = (5, 10, 15, 20)  # point-blank, short, medium, long
    free_fall_ranges: Ladder = (0, 5, 10, 15)
    soft_cover: int = 3
    hard_cover: int = 6
    prone_target: int = 6  # off the difficulty up to short range, and on it beyond
    unarmed: int = 5
    # The least margin of damage that stuns, wounds, incapacitates, wounds mortally and kills.
    harm: tuple[int, int, int, int, int] = (0, 4, 9, 13, 16)
    most_points: int = 2  # Character Points on one roll
    most_points_defending: int = 5

    difficulties: Ladder = (8, 10, 13, 15)
    jump_base: int = 4
    jump_a_band: int = 2
    miss_an_inch: int = 2  # points of a jump's miss to an inch of scatter
