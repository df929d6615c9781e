"""What a figure can be told to do, in either game."""

from enum import StrEnum


class Verb(StrEnum):
    SHOOT = "shoot"
    FIGHT = "fight"
    TASK = "task"
    # Free fall; walking and running also have a meaning with gravity on.
    WALK = "walk"
    RUN = "run"
    JUMP = "jump"
    TWO_PART_JUMP = "two-part jump"
    GRAPPLE = "grapple"
    REGAIN_CONTROL = "regain control"
    # The skirmish game.
    MOVE = "move"
    RECOVER = "recover"
    END = "end"
    PASS = "pass"
    # The haste game.
    CAUTIOUS = "cautious"
    ALL_OUT = "all-out"
    PRONE = "prone"
    STAND = "stand"


JUMPS = (Verb.JUMP, Verb.TWO_PART_JUMP)
