"""The haste game: which orders to declare, and with how much haste."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from companion.bots.decision import Decision, percent
from companion.bots.weighing import harm
from companion.bots.weighing.harm import Harm
from companion.bots.weighing.outlook import Outlook
from companion.bots.weighing.style import Style
from companion.bots.weighing.threats import Threat, Threats
from companion.bots.weighing.travel import Travel
from companion.rules.engine.questions import Choose
from companion.rules.freefall import boots, jump
from companion.rules.haste.order import Act, Declaration, top_up
from companion.rules.haste.rehearsal import Prospect, Rehearsal, rehearse
from companion.rules.haste.state import HasteState
from companion.rules.table import sight
from companion.rules.table.figure import Status
from companion.rules.table.verbs import JUMPS, Verb

GRAB, JUMP, PRONE, STAND = map(Act, (Verb.GRAPPLE, Verb.JUMP, Verb.PRONE, Verb.STAND))
RESTLESS = 0.02  # a move must gain this much, or bots would shuffle about for nothing
SLOWED = 0.2  # the share of a figure's turn that each die of top-up costs it
AFLOAT = 0.3  # the same, for ending the round in flight

Acts = tuple[Act, ...]


class Plan(NamedTuple):
    value: float
    rehearsal: Rehearsal
    made: Declaration


class Planner:
    def __init__(self, state: HasteState, who: str, style: Style, whim: int) -> None:
        self._state, self._who, self._style, self._whim = state, who, style, whim
        self._figure = state.figures[who]
        self._outlook = Outlook(state, who, style)
        self._threats = Threats(self._outlook, state)
        self._travels: dict[str, Travel] = {}
        self._hits: dict[Act, Harm] = {}

    def _travel(self, verb: str) -> Travel:
        if verb not in self._travels:
            self._travels[verb] = Travel(self._outlook, self._state, verb, self._whim)
        return self._travels[verb]

    @cached_property
    def _marked(self) -> dict[str, int]:
        """How many attacks its friends have already declared on each enemy."""
        targets = [slot.act.target for slot in self._state.order]
        return {enemy: targets.count(enemy) for enemy in self._outlook.enemies}

    def _attack(self, prospect: Prospect) -> float:
        act, level = prospect.slot.act, prospect.slot.level
        target, worth = self._state.figures[act.target], self._outlook.worth(act.target)
        if act not in self._hits:
            self._hits[act] = harm.of_a_hit(self._state, self._who, act.target, act.verb)
        done = self._hits[act].times(float(prospect.defended))
        if not self._style.thinks_ahead:
            return worth.of(done)
        # It loses its round only if it is hit before it acts; a mover, at any time.
        theirs = target.start_level + (0 if target.round.declaration else 0.5)
        sooner = level + 0.25 * (self._figure.side == self._state.first) > theirs
        spoils = 1 if sooner or target.declared.move else 0.3
        slowed = SLOWED * top_up(level, target.start_level) * (prospect.defended < prospect.odds)
        gain = worth.of(Harm(done.loss, spoils * done.stop + slowed))
        return gain * 0.8 ** self._marked[act.target]

    def _weigh(self, made: Declaration) -> Plan | None:
        rehearsal, outlook = rehearse(self._state, made), self._outlook
        if rehearsal.refusal:
            return None
        threats = self._threats.to(rehearsal.state)
        value, fresh = 0.0, 1.0  # that the last try has left something to do
        for prospect in rehearsal.prospects:
            works = prospect.slot.act.verb == Verb.TASK
            gain = outlook.mission.stake * float(prospect.odds) if works else self._attack(prospect)
            value += gain * fresh * _spared(threats, prospect.slot.level)
            fresh *= 1 - float(prospect.defended) * (1 if works else 0.4)
        if made.move:
            if not (best := self._travel(made.move).best(rehearsal.state)):
                return None
            value += _spared(threats) * (best[0] - outlook.view(outlook.here).value) - RESTLESS
        value -= self._style.danger * sum(outlook.own.life * t.harm.loss for t in threats)
        value -= (1 - float(rehearsal.keeps_control)) * outlook.tumble
        if (made.move in JUMPS or self._figure.status.in_flight) and not made.has(Verb.GRAPPLE):
            value -= AFLOAT * outlook.own.turn
        if made.fate:
            value -= (
                self._style.fate * min(self._state.scenario.last_turn - self._state.turn, 2) / 2
            )
        return Plan(value - 0.05 * made.has(Verb.PRONE), rehearsal, made)

    def _deeds(self) -> Iterator[Act]:
        outlook, mission = self._outlook, self._outlook.mission
        if mission.stake and not mission.goal.far(outlook.here.cube):
            yield Act(Verb.TASK, mission.goal.task)
        worths = {
            enemy: outlook.shot_at(enemy) * 0.8 ** self._marked[enemy] for enemy in outlook.enemies
        }
        if worths[target := max(worths, key=worths.__getitem__)]:
            yield Act(Verb.SHOOT, target)
        for enemy in outlook.enemies:
            if not sight.touch_refusal(self._state, self._who, enemy):
                yield Act(Verb.FIGHT, enemy)

    def _ways(self) -> Iterator[Acts]:
        state, figure, thorough = self._state, self._figure, self._style.thinks_ahead
        if state.gravity:
            rise = (STAND,) if figure.prone else ()
            yield (*rise, Act(Verb.RUN))
            yield (Act(Verb.CAUTIOUS),)
            if thorough and not figure.prone:
                yield (Act(Verb.ALL_OUT),)
            return
        if not jump.jump_refusal(state, self._who):
            yield (JUMP, GRAB)
        if not boots.boots_refusal(state, self._who):
            yield (Act(Verb.WALK),)
            if thorough:
                yield (Act(Verb.RUN),)

    def _orders(self) -> Iterator[Acts]:
        """Without haste, legal or not."""
        figure, gravity = self._figure, self._state.gravity
        ways = list(self._ways())
        yield from ways
        yield ()
        if figure.status.in_flight:
            yield (GRAB,)
        if figure.status is Status.UNCONTROLLED:
            yield (Act(Verb.REGAIN_CONTROL),)
        for act in self._deeds():
            for deeds in ((act,), (act, act)):
                yield deeds
                if figure.status.in_flight:
                    yield (GRAB, *deeds)
                elif not gravity and act.verb == Verb.SHOOT:
                    yield (*deeds, GRAB)
            if act.verb == Verb.SHOOT and self._style.thinks_ahead:
                yield from ((act, *way) for way in ways[: 1 + gravity])
                if gravity:
                    yield (PRONE, act)

    def _hastened(self, plan: Plan) -> Iterator[Plan]:
        """More and more haste, until two more levels have not helped."""
        best, haste, idle = plan.value, plan.made.haste, 0
        while idle <= self._style.thinks_ahead and plan.rehearsal.prospects:
            haste += 1
            if not (faster := self._weigh(replace(plan.made, haste=haste))):
                return
            yield faster
            best, idle = max(best, faster.value), 0 if faster.value > best else idle + 1

    def plans(self) -> list[Plan]:
        """The best first."""

        def ranked(plans: list[Plan]) -> list[Plan]:
            return sorted(plans, key=lambda plan: -plan.value)

        drafts = (Declaration(self._who, 0, acts) for acts in self._orders())
        plans = ranked([plan for made in drafts if (plan := self._weigh(made))])
        leading = [plan for plan in plans if plan.rehearsal.prospects][
            : 1 + self._style.thinks_ahead
        ]
        if self._figure.fate_points:
            for plan in leading[:]:
                acts = plan.made.acts
                more = (plan.rehearsal.prospects[0].slot.act, *acts)
                fated = (Declaration(self._who, 0, each, True) for each in (acts, more))
                leading += [fate for made in fated if (fate := self._weigh(made))]
        return ranked([*plans, *leading, *(p for plan in leading for p in self._hastened(plan))])

    def line(self, plan: Plan) -> str:
        made, prospects, goal = plan.made, plan.rehearsal.prospects, self._outlook.mission.goal
        reasons = []
        if prospects:
            works = prospects[0].slot.act.verb == Verb.TASK
            reasons.append(
                f"{percent(float(prospects[0].defended))} to {'work' if works else 'hit'}"
            )
        if made.haste:
            reasons.append(
                "the haste gets in first" if self._threats else "the haste slows a dodge"
            )
        elif made.move and (best := self._travel(made.move).best(plan.rehearsal.state)):
            reasons.append(self._travel(made.move).reasons(best[1]))
        if not reasons:
            idle = (
                f"on guard near {goal.name}" if self._outlook.mission.guarding else "nothing gains"
            )
            reasons.append("to get control back" if made.acts else idle)
        orders = f"{made}{f', haste {made.haste}' * bool(made.haste)}{', Fate Point' * made.fate}"
        return f"{self._who}: {orders}. {'; '.join(reasons)[:1].upper()}{'; '.join(reasons)[1:]}."


def _spared(threats: list[Threat], level: float = float("-inf")) -> float:
    """That nothing has stopped it before that level."""
    chance = 1.0
    for threat in threats:
        if threat.level > level:
            chance *= 1 - threat.harm.stop
    return chance


def declare(state: HasteState, question: Choose, style: Style, whim: int) -> Decision:
    planner = Planner(state, question.who, style, whim)
    plan = next(plan for plan in planner.plans() if not question.refusal(plan.made))
    return Decision(plan.made, planner.line(plan))
