"""The umpire's hand: menus whose answers are edits. It can do what no rule allows."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import count

from companion.rules.engine.questions import Menu, Option
from companion.rules.engine.step import Event
from companion.rules.freefall.state import FlightSet
from companion.rules.haste.character import Character, Round
from companion.rules.haste.events import HarmSet, ProneSet, RoundSet
from companion.rules.haste.state import HasteState
from companion.rules.play import GameState
from companion.rules.skirmish.state import SkirmishState, SuppressionSet
from companion.rules.skirmish.trooper import Trooper
from companion.rules.space.ship import Cover
from companion.rules.table.events import (
    Edit,
    GravitySet,
    Joined,
    Moved,
    Nudged,
    Ruled,
    StatusSet,
    TakenOut,
)
from companion.rules.table.figure import Flight, Status
from companion.rules.table.placing import cell_refusal, free_cells, put_way
from companion.rules.table.tasks import gravity_outlook

MOST_FIGURES = 200
POOL_NUDGES = (-10, -5, -3, -1, 0, 1, 3, 5, 10)
DIE_NUDGES = (-2, -1, 0, 1, 2)


def _edit(label: str, text: str, *events: Event) -> Option:
    return Option(label, Edit(text, events))


def _menu(title: str, options: Iterable[Option], detail: str = "") -> Menu:
    return Menu(title, detail, tuple(options), rule="umpire")


def _pick(label: str, title: str, names: Iterable[str], then: Callable[[str], Menu]) -> Option:
    options = tuple(Option(name, opens=partial(then, name), figure=name) for name in names)
    refusal = "" if options else "There is no such figure."
    return Option(label, opens=lambda: _menu(title, options), refusal=refusal)


def umpire_menu(state: GameState) -> Menu:
    placed = [name for name in state.able() if state.figures[name].spot]
    tracks = "Wounds" if isinstance(state, HasteState) else "Suppression"
    status = "Posture" if state.gravity else "Status"
    switched = GravitySet(state.gravity, not state.switching)
    options = [
        _pick("Move", "Move whom?", placed, partial(_move, state)),
        _pick(tracks, f"Whose {tracks.lower()}?", placed, partial(_harm, state)),
        _pick("Difficulty", "Whose rolls?", placed, partial(_nudge, state)),
        _pick("Line or cover", "From whom?", placed, partial(_line_from, state)),
        Option("Remove", opens=lambda: _menu("Remove whom?", map(_remove, state.able()))),
        Option("Add", opens=lambda: _menu("Add whom?", _additions(state)), refusal=_full(state)),
        _edit("Switch gravity", gravity_outlook(switched.apply(state)), switched),
    ]
    if not state.gravity or isinstance(state, HasteState):
        options.insert(
            1, _pick(status, f"Whose {status.lower()}?", placed, partial(_status, state))
        )
    return _menu("The umpire's hand", options, "Each change is logged, and can be undone.")


def accept_table(state: GameState, cells: Mapping[str, str]) -> Edit | None:
    """The edit that puts those figures on those cells, as far as that is legal."""
    moving = {who: cell for who, cell in cells.items() if state.figures[who].spot}
    while refused := _first_refused(state, moving):
        del moving[refused]
    events = tuple(event for who, cell in moving.items() for event in _put(state, who, cell))
    return Edit("The table is accepted as it stands.", events) if events else None


def _first_refused(state: GameState, moving: Mapping[str, str]) -> str:
    """They move together, so each may take a cube that another leaves."""
    for who in moving:
        state = state.update(who, spot=None)
    for who, cell in moving.items():
        if cell_refusal(state, who, cell):
            return who
        state = state.update(who, spot=state.ship.cells[cell].spot)
    return ""


def _put(state: GameState, who: str, cell: str) -> tuple[Event, ...]:
    """On a surface, a drifting figure has no heading to keep."""
    figure = state.figures[who]
    moved = Moved(who, figure.spot, state.ship.cells[cell].spot, "umpire")
    return moved, FlightSet(who, replace(figure.flight, heading=None))


def _move(state: GameState, who: str) -> Menu:
    def edit(cell: str) -> Edit:
        return Edit(f"{who} is moved.", _put(state, who, cell))

    way = put_way(state, who, free_cells(state, who), edit)
    return Menu(f"Put {who} on any free cell", who=who, ways=(way,), rule="umpire")


def _status(state: GameState, who: str) -> Menu:
    if state.gravity:
        options = [
            _edit(label, f"{who} is {label.lower()}.", ProneSet(who, prone))
            for label, prone in (("Standing", False), ("Prone", True))
        ]
    else:
        options = [
            _edit(
                status.word,
                f"{who}'s status is {status.word}, and nothing is owed.",
                StatusSet(who, status, "umpire"),
                FlightSet(who, Flight()),
            )
            for status in (Status.GRAPPLED, Status.CONTROLLED, Status.UNCONTROLLED)
        ]
    return _menu(f"{who} is now", options)


def _harm(state: GameState, who: str) -> Menu:
    if isinstance(state, SkirmishState):
        options = [
            _edit(str(n), f"{who}'s suppression is set to {n}.", SuppressionSet(who, n))
            for n in range(state.rules.most_suppression + 1)
        ]
        return _menu(f"{who}'s suppression", options)
    figure = state.figures[who]
    levels: dict[str, tuple[Event, ...]] = {
        "Unhurt": (HarmSet(who, 0, 0), RoundSet(who, replace(figure.round, felled=False))),
        "Stunned": (HarmSet(who, figure.wounds, state.turn + 1),),
        "Wounded": (HarmSet(who, 1, 0),),
        "Wounded twice": (HarmSet(who, 2, 0),),
    }
    options = [_edit(word, f"{who} is {word.lower()}.", *levels[word]) for word in levels]
    return _menu(f"{who} is now", options)


def _nudge(state: GameState, who: str) -> Menu:
    pools = isinstance(state, HasteState)
    options = (
        _edit(
            f"{by:+}" if by else "Normal",
            f"{who}'s difficulties are {f'{by:+}' if by else 'normal'} this {state.TURN}.",
            Nudged(who, by),
        )
        for by in (POOL_NUDGES if pools else DIE_NUDGES)
    )
    how = "Added to each number to reach" if pools else "Shifts the opposing die, or the number,"
    return _menu(f"{who}'s difficulties", options, f"{how} until this {state.TURN} ends.")


def _line_from(state: GameState, who: str) -> Menu:
    targets = (n for n in state.enemies(who) if state.figures[n].spot)
    options = [Option(n, opens=partial(_ruling, state, who, n), figure=n) for n in targets]
    return _menu(f"From {who} to whom?", options)


def _ruling(state: GameState, who: str, target: str) -> Menu:
    was, pair = state.ruling(who, target), f"From {who} to {target}"
    changes = (
        ("Line is clear", replace(was, clear=True)),
        ("Line is blocked", replace(was, clear=False)),
        *(
            (f"{'No' if c is Cover.NONE else c.title()} cover", replace(was, cover=c))
            for c in Cover
        ),
        ("As measured", replace(was, clear=None, cover=None)),
    )
    options = (_edit(label, f"{pair}: {label.lower()}.", Ruled(now)) for label, now in changes)
    return _menu(pair, options, f"It holds until this {state.TURN} ends.")


def _remove(who: str) -> Option:
    return replace(_edit(who, f"{who} is removed.", TakenOut(who, "off the table")), figure=who)


def _full(state: GameState) -> str:
    cubes = {state.ship.cells[cell].cube for cell in free_cells(state, "")}
    waiting = len(state.able()) - len(state.occupied)
    return "" if len(cubes) > waiting else "There is no free cell."


def _fresh(figure: Character | Trooper) -> Character | Trooper:
    figure = replace(figure, out="", spot=None, last_cell=None, flight=Flight(), nudge=0)
    if isinstance(figure, Trooper):
        return replace(figure, suppression=0)
    rest_of_round = replace(figure.round, felled=False)
    return replace(figure, wounds=0, stunned_until=0, prone=False, round=rest_of_round)


def _additions(state: GameState) -> Iterator[Option]:
    full = len(state.figures) >= MOST_FIGURES
    too_many = f"A game holds at most {MOST_FIGURES} figures." if full else ""
    for who, figure in state.figures.items():
        if figure.out:
            # It keeps its progress through this turn, so that it cannot act twice.
            yield _edit(f"{who} returns", f"{who} is back in the fight.", Joined(_fresh(figure)))
    for who, figure in state.figures.items():
        name = next(n for n in (f"{who} {n}" for n in count(2)) if n not in state.figures)
        twin = replace(_fresh(figure), name=name)
        if isinstance(twin, Trooper):
            twin = replace(twin, used=False)
        else:
            twin = replace(twin, round=Round(), last_declaration=None)
        option = _edit(f"Another {who}", f"{name} joins the {figure.side}.", Joined(twin))
        yield replace(option, refusal=too_many)
