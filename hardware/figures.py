"""One look for every plot and picture, and files that come out the same each time."""

from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

INK, GREY, BLUE, ORANGE, GREEN = "#1c2430", "#7b8594", "#0072b2", "#c86a00", "#00805e"

STYLE: dict[Any, Any] = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "font.size": 10,
    "svg.fonttype": "none",
    "svg.hashsalt": "handhold",
    "text.color": INK,
}
matplotlib.rcParams.update(STYLE)


def new_figure(width: float, height: float) -> Figure:
    return Figure(figsize=(width, height), layout="constrained", facecolor="white")


def save(figure: Figure, path: Path) -> None:
    unstamped = {".svg": {"Date": None, "Creator": None}, ".pdf": {"CreationDate": None}}
    figure.savefig(path, dpi=130, metadata=unstamped.get(path.suffix.lower()))
