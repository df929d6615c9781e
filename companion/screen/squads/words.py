"""Squads and figures in a line."""

from companion.files.squads import Squad
from companion.rules.engine.wording import counted
from companion.rules.haste.character import Character
from companion.rules.skirmish.trooper import Trooper


def about_squad(squad: Squad) -> str:
    size = counted(len(squad.figures), "figure")
    points = "" if squad.points is None else f", {squad.points} points"
    return f"{squad.game.capitalize()}, {size}{points}"


def cost(figure: Character | Trooper) -> str:
    points = Squad("", (figure,)).points
    return "" if points is None else counted(points, "point")


def about_figure(figure: Character | Trooper) -> str:
    if isinstance(figure, Trooper):
        weapon = figure.weapon.name if figure.weapon else "Unarmed"
        dice = f"{cost(figure)}. Quality D{figure.quality}, Free Fall D{figure.free_fall}"
    else:
        weapon = ", ".join(each.name for each in (figure.gun, figure.blade) if each) or "Unarmed"
        skills = ("blaster", "dodge", "free fall")
        dice = ", ".join(f"{skill.title()} {figure.code(skill)}" for skill in skills)
    return f"{dice}. {weapon}. {figure.gear}."
