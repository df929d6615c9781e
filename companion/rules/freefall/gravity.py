"""Gravity that fails, and comes back."""

from companion.rules.freefall.control import control_roll
from companion.rules.freefall.grapple import settle
from companion.rules.freefall.state import Table, set_flight
from companion.rules.space import measure
from companion.rules.table.events import GravitySet, Noted, StatusSet, TakenOut
from companion.rules.table.figure import Flight, Status
from companion.rules.table.placing import free_cells, move


def gravity_off(t: Table) -> None:
    t.record(GravitySet(on=False))
    t.record(Noted("", "The gravity goes off."))
    for who in t.state.able():
        t.record(StatusSet(who, Status.GRAPPLED, "gravity"))
        if not t.state.figures[who].gear.boots:
            control_roll(t, who, t.state.rules.gravity_fails, "gravity failed")
    settle(t)


def gravity_on(t: Table) -> None:
    t.record(GravitySet(on=True))
    t.record(Noted("", "The gravity comes on."))
    # The lowest first, so that nobody lands where someone else already stands.
    for who in sorted(t.state.able(), key=lambda name: t.state.figures[name].cube[2]):
        _drop(t, who)
        t.record(StatusSet(who, Status.STANDING, "gravity"))
        set_flight(t, who, Flight())


def _drop(t: Table, who: str) -> None:
    ship, figure = t.state.ship, t.state.figures[who]
    point = ship.point(figure.place)

    if floor := free_cells(t.state, who):
        move(t, who, min(floor, key=lambda c: measure.span(point, ship.cells[c].point)), "fall")
    else:
        t.record(TakenOut(who, "out: there is no floor left to land on"))
