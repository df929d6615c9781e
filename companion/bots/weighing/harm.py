"""What an attack is likely to do to its target, from the rules' own odds."""

from dataclasses import replace
from typing import NamedTuple

from companion.rules.haste import combat, wounds
from companion.rules.haste.character import Round
from companion.rules.haste.defence import defended_odds
from companion.rules.haste.order import Act, Declaration
from companion.rules.haste.pools import Pool, opposed_odds
from companion.rules.haste.state import HasteState
from companion.rules.play import GameState
from companion.rules.skirmish import fire
from companion.rules.skirmish.close_combat import prowess, win_odds
from companion.rules.skirmish.state import SkirmishState
from companion.rules.space.measure import bands
from companion.rules.table.figure import Status
from companion.rules.table.verbs import Verb

# The share of a figure that each is taken to cost.
STUN = 0.1
WOUND = 0.4


class Harm(NamedTuple):
    loss: float = 0  # the share of the figure that is lost for good
    stop: float = 0  # the chance that it loses a turn

    def times(self, chance: float) -> "Harm":
        return Harm(self.loss * chance, self.stop * chance)


def _shaken(state: GameState, who: str) -> float:
    """That being hit, or suppressed, costs it its control."""
    figure = state.figures[who]
    if state.gravity or figure.status is Status.UNCONTROLLED:
        return 0
    return 1 - float(state.control_check(who, state.rules.suppressed(figure.gear)).odds)


def of_a_hit(state: HasteState, who: str, target: str, verb: str) -> Harm:
    figure, victim = state.figures[who], state.figures[target]
    if verb == Verb.SHOOT and figure.gun:
        damage, physical = figure.gun.damage, figure.gun.physical
    else:
        edge = figure.blade.damage if figure.blade else Pool()
        damage, physical = wounds.strength(state, who, edge).pool, True
    resists = wounds.resistance(state, target, physical).pool
    stunned, wounded, out = (
        float(opposed_odds(damage, margin, resists, state.rules.wild))
        for margin in state.rules.harm[:3]
    )
    wound = 1 if victim.minion and state.rules.minions else min(WOUND * (1 + victim.wounds), 1)
    tumbles = 1 if verb == Verb.FIGHT and not state.gravity else _shaken(state, target)
    loss = out + wound * (wounded - out) + STUN * (stunned - wounded)
    return Harm(loss, wounded + (1 - wounded) * tumbles)


def _usual_orders(state: HasteState, who: str, target: str) -> HasteState:
    acts = (Act(Verb.SHOOT, target), *(() if state.gravity else (Act(Verb.GRAPPLE),)))
    figures = {
        n: replace(state.figures[n], round=Round(Declaration(n, 0, acts))) for n in (who, target)
    }
    return replace(state, figures=figures)


def of_a_shot(state: GameState, who: str, target: str) -> Harm:
    """With pool dice, in a round in which both shoot without haste."""
    if isinstance(state, HasteState):
        if combat.aim_refusal(state, who, target):
            return Harm()
        state = _usual_orders(state, who, target)
        shot = combat.shot(state, who, target, state.figures[who].start_level)
        return of_a_hit(state, who, target, Verb.SHOOT).times(float(defended_odds(state, shot)))
    if fire.aim_refusal(state, who, target):
        return Harm()
    odds = fire.fire_odds(fire.aim(state, who, target))
    out, suppressed = float(odds.out), float(odds.suppressed)
    return Harm(out, out + suppressed * (0.7 + 0.3 * _shaken(state, target)))


def of_a_fight(state: SkirmishState, who: str, target: str) -> Harm:
    """With step dice, to the target; ask again the other way round for the risk."""
    wins = float(win_odds(prowess(state.figures[who]), prowess(state.figures[target])))
    return Harm(wins * state.rules.loser_out_up_to / 6, wins)


def range_band(state: GameState, who: str, span: int) -> int | None:
    """Shots in one band have the same odds, so a bot need ask only once for each."""
    if isinstance(state, HasteState):
        gun = state.figures[who].gun
        return combat.range_of(state.rules, gun, span) if gun else None
    weapon = state.figures[who].weapon
    return bands(span, weapon.band) if weapon else None
