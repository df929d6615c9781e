"""A declaration, played through as if every roll went well: is it legal, and what does it risk?"""

from dataclasses import dataclass
from fractions import Fraction

from companion.rules.engine.step import Step
from companion.rules.freefall import boots, control, grapple, jump
from companion.rules.haste import combat, movement
from companion.rules.haste.acts import slot_refusal, task_check
from companion.rules.haste.defence import defended_odds
from companion.rules.haste.events import Declared, ProneSet
from companion.rules.haste.order import MOVES, Declaration, Slot, haste_order
from companion.rules.haste.state import HasteState, Table
from companion.rules.table.figure import Status
from companion.rules.table.scenario import Difficulty
from companion.rules.table.verbs import JUMPS, Verb

MOST_HASTE = 60  # as many as the largest pool has dice
ONCE = (Verb.GRAPPLE, Verb.PRONE)


@dataclass(frozen=True)
class Prospect:
    slot: Slot
    odds: Fraction
    defended: Fraction  # the same, if the target defends with what it has declared so far


@dataclass(frozen=True)
class Rehearsal:
    state: HasteState  # with the declaration made
    who: str
    refusal: str = ""
    prospects: tuple[Prospect, ...] = ()  # of its shots, blows and tasks
    keeps_control: Fraction = Fraction(1)  # through everything but the move itself

    def risk(self, bands: int = 1) -> Fraction:
        """That its own orders leave it Uncontrolled, with a jump or run of that many bands."""
        state, move = self.state, self.state.figures[self.who].declared.move
        safe = self.keeps_control
        if move in JUMPS:
            safe *= 1 - jump.tumble_odds(state, self.who, bands)
        elif move == Verb.RUN and not state.gravity:
            safe *= state.control_check(self.who, list(Difficulty)[bands - 1]).odds
        return 1 - safe


def most_haste(state: HasteState) -> int:
    return MOST_HASTE if state.rules.haste_cap is None else state.rules.haste_cap


def _form_refusal(state: HasteState, made: Declaration) -> str:
    who, verbs = made.who, [act.verb for act in made.acts]
    figure = state.figures[who]
    if not 0 <= made.haste <= most_haste(state):
        return f"Haste goes from 0 to {most_haste(state)} at this table."
    if made.fate and not figure.fate_points:
        return f"{who} has no Fate Point."
    if sum(verb in MOVES for verb in verbs) > 1:
        return "A figure makes one move a round."
    if twice := [verb for verb in ONCE if verbs.count(verb) > 1]:
        return f"Once a round is enough to {'drop prone' if twice[0] == Verb.PRONE else twice[0]}."
    if made.has(Verb.ALL_OUT, Verb.TWO_PART_JUMP) and len(verbs) > 1:
        return f"A figure can do nothing else with its {made.move}."
    if made.has(Verb.PRONE, Verb.CAUTIOUS, Verb.ALL_OUT) and not state.gravity:
        return "Not with the gravity off."
    if made.has(Verb.PRONE) and figure.prone:
        return f"{who} is already prone."
    return jump.jump_refusal(state, who) if made.move in JUMPS else ""


def _prospect(state: HasteState, slot: Slot) -> Prospect:
    if slot.act.verb == Verb.TASK:
        odds = task_check(state, slot.who, slot.act.target).odds
        return Prospect(slot, odds, odds)
    aim = combat.shot if slot.act.verb == Verb.SHOOT else combat.blow
    attack = aim(state, slot.who, slot.act.target, slot.level)
    return Prospect(slot, attack.check.odds, defended_odds(state, attack))


def _walk_through(t: Table, slot: Slot) -> Fraction:
    """Do it with no dice. The chance that this is how it goes for the figure's status."""
    who, odds = slot.who, Fraction(1)
    match slot.act.verb:
        case Verb.SHOOT:
            grapple.fired(t, who)
        case Verb.GRAPPLE:
            odds = grapple.grapple_odds(t.state, who)
            grapple.take_hold(t, who)
        case Verb.REGAIN_CONTROL:
            odds = t.state.control_check(who, t.state.rules.regain_control).odds
            control.steady(t, who)
        case Verb.STAND:
            t.record(ProneSet(who, False))
    return odds


def rehearse(state: HasteState, made: Declaration, with_odds: bool = True) -> Rehearsal:
    who = made.who
    if refusal := _form_refusal(state, made):
        return Rehearsal(state, who, refusal)
    t = Step(state)
    t.record(Declared(made, len(state.declarers)))
    declared = t.state
    movement.set_off(t, who)

    prospects, safe = [], Fraction(1)
    for slot in haste_order([(made, declared.figures[who].start_level)]):
        if refusal := slot_refusal(t.state, slot):
            return Rehearsal(declared, who, refusal)
        if with_odds and slot.act.verb in (Verb.SHOOT, Verb.FIGHT, Verb.TASK):
            prospects.append(_prospect(t.state, slot))
        safe *= _walk_through(t, slot)

    if made.move and (refusal := movement.arrival_refusal(t.state, who, made.move)):
        return Rehearsal(declared, who, refusal)
    if made.move in JUMPS and made.has(Verb.GRAPPLE):
        grapple.take_hold(t, who)
    elif made.move in (Verb.WALK, Verb.RUN) and not state.gravity:
        boots.stepped(t, who)
    if t.state.figures[who].status is Status.UNCONTROLLED:
        safe = Fraction(0)
    return Rehearsal(
        declared, who, "", tuple(prospects), safe * (1 - grapple.check_risk(t.state, who))
    )
