"""Damage against Strength and armour, and what comes of it."""

from bisect import bisect_right
from enum import IntEnum

from companion.rules.haste.checks import Dice, Effort
from companion.rules.haste.events import HarmSet, ProneSet, progress
from companion.rules.haste.pools import Pool
from companion.rules.haste.state import HasteState, Table
from companion.rules.table.events import Noted, TakenOut
from companion.rules.table.throw import Throw

MOST_WOUNDS = 2


class Harm(IntEnum):
    UNHURT = 0
    STUNNED = 1
    WOUNDED = 2
    INCAPACITATED = 3
    MORTALLY_WOUNDED = 4
    KILLED = 5

    @property
    def word(self) -> str:
        return self.name.lower().replace("_", " ")


def strength(state: HasteState, who: str, gear: Pool) -> Dice:
    """No penalty touches damage or resistance, and a Fate Point does not double gear."""
    figure = state.figures[who]
    return Dice(figure.code("strength"), figure.declared.fate, gear=gear)


def resistance(state: HasteState, who: str, physical: bool) -> Dice:
    armour = state.figures[who].armour
    return strength(state, who, armour.physical if physical else armour.energy)


def damage(t: Table, who: str, target: str, dice: Dice, physical: bool) -> None:
    rules = t.state.rules
    blow = Effort(t, Throw(t, who, "damage", f"{who}'s damage"), dice, rules.most_points)
    throw = Throw(t, target, "resist", f"{target} resists")
    resist = Effort(t, throw, resistance(t.state, target, physical), rules.most_points_defending)

    def harm() -> Harm:
        return Harm(bisect_right(rules.harm, blow.total - resist.total))

    while harm() < Harm.INCAPACITATED and blow.raised(resist.total + rules.harm[harm()]):
        pass
    # Everything from incapacitated up is out, so a point is only of use if it gets below that.
    while harm() and resist.raised(
        blow.total - rules.harm[min(harm(), Harm.INCAPACITATED) - 1] + 1
    ):
        pass
    blow.tell()
    resist.tell(str(blow.total), "" if harm() else "Unhurt.", not harm())
    suffer(t, target, harm())


def suffer(t: Table, who: str, harm: Harm) -> None:
    figure = t.state.figures[who]
    last_wound = figure.wounds >= MOST_WOUNDS or (figure.minion and t.state.rules.minions)
    if harm is Harm.WOUNDED and last_wound:
        harm = Harm.INCAPACITATED
    if harm >= Harm.INCAPACITATED:
        t.record(TakenOut(who, harm.word))
    elif harm is Harm.WOUNDED:
        t.record(HarmSet(who, figure.wounds + 1, figure.stunned_until))
        t.record(Noted(who, f"{who} is wounded{' again' * figure.wounds}."))
        progress(t, who, felled=True)
        if t.state.gravity and not figure.prone:
            t.record(ProneSet(who, True))
    elif harm is Harm.STUNNED:
        t.record(HarmSet(who, figure.wounds, t.state.turn + 1))
        t.record(Noted(who, f"{who} is stunned."))
