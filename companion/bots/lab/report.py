"""A playtest as one HTML page, which needs nothing but itself."""

from html import escape

from companion.bots.lab import plots
from companion.bots.lab.findings import Finding, Playtest, Table, commonest
from companion.bots.lab.heat_map import heat_map
from companion.bots.lab.intervals import share
from companion.bots.lab.plots import BLUE, GREY, ORANGE
from companion.bots.lab.tally import DRAW

STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1d222b; background: #fff;
       max-width: 64rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.6rem } h2 { margin-top: 2.2rem; border-bottom: 1px solid #d5d9df }
h3 { font-size: 1rem; margin: .6rem 0 }
.pair { display: grid; gap: 1rem 2rem; align-items: start; margin: 1rem 0;
        grid-template-columns: repeat(auto-fill, minmax(min(26rem, 100%), 1fr)) }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; margin: .5rem 0 }
th, td { text-align: left; padding: .2rem 1.2rem .2rem 0; border-bottom: 1px solid #eef0f3 }
th { white-space: nowrap } svg { width: 100%; font-size: 12px } text { fill: #39404d }
.aim { fill: #fff; stroke: #1d222b; pointer-events: none }
.note { color: #5b6370 }
"""


def _table(table: Table) -> str:
    def row(tag: str, cells: tuple[object, ...]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"

    return f"<table>{row('th', table.headings)}{''.join(row('td', r) for r in table.rows)}</table>"


def _pair(*parts: str) -> str:
    return f'<div class="pair">{"".join(f"<div>{part}</div>" for part in parts)}</div>'


def _maps(finding: Finding) -> str:
    tally, scenario = finding.tally, finding.trial.opening.scenario
    maps = [
        (
            f"Where the {side} were, turn by turn",
            {cell: count for (whose, cell), count in tally.stood.items() if whose == side},
            colour,
        )
        for side, colour in zip(finding.trial.sides, (BLUE, ORANGE), strict=True)
    ]
    maps += [
        ("Where control was lost", tally.tumbled, "#6a3d9a"),
        ("Where figures were put out", tally.fell, "#b2182b"),
    ]
    drawn = (
        f"<h3>{escape(label)}</h3>{heat_map(label, scenario, counts, colour)}"
        for label, counts, colour in maps
        if counts
    )
    key = "Dark cells are solid. Rings mark tasks, doors and areas to hold."
    return f'<p class="note">{key}</p>{_pair(*drawn)}'


def _details(finding: Finding) -> str:
    tally, opening = finding.tally, finding.trial.opening
    shares = [
        ("Draw" if name == DRAW else name, share(tally.wins(name), tally.games), colour)
        for name, colour in zip(finding.outcomes, (BLUE, ORANGE, GREY), strict=True)
    ]
    turns = range(1, opening.scenario.last_turn + 1)
    lengths = plots.columns(f"{opening.TURN.capitalize()}s in a game", tally.lengths, turns)
    parts = [
        "<h2>Who wins</h2>",
        _pair(_table(finding.wins()), plots.intervals("Share of wins", shares)),
        "<h2>How the games go</h2>",
        _pair(_table(finding.endings()), lengths),
    ]
    hastes = range(max([3, *tally.haste]) + 1)
    haste = plots.columns("Haste, in orders to attack", tally.haste, hastes) if tally.haste else ""
    parts.append(_pair(_table(finding.play()), haste))
    if tally.control_lost:
        causes = plots.bars("Losses of control, by cause", commonest(tally.control_lost))
        parts += ["<h2>Why control is lost</h2>", _pair(_table(finding.control()), causes)]
    return "".join((*parts, "<h2>Where it happens</h2>", _maps(finding)))


def _comparison(playtest: Playtest) -> str:
    side = playtest.base.trial.sides[0]
    shares = [
        (each.trial.label, share(each.tally.wins(side), each.tally.games), BLUE)
        for each in (playtest.base, *playtest.others)
    ]
    plot = plots.intervals(f"Share of wins for the {side}", shares)
    return f"<h2>What the changes do</h2>{_table(playtest.comparison())}{_pair(plot)}"


def html_report(playtest: Playtest, command: str) -> str:
    headline = escape(playtest.headline)
    others = (
        f"<details><summary>With {escape(other.trial.label)}</summary>{_details(other)}</details>"
        for other in playtest.others
    )
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{headline}</title><style>{STYLE}</style></head><body><h1>{headline}</h1>"
        '<p class="note">These are the results of bots, and people will play differently. '
        "Intervals are 95%: they allow for the dice, and for nothing else.</p>"
        f"<p><code>{escape(command)}</code></p>"
        f"{_comparison(playtest) if playtest.others else ''}{_details(playtest.base)}"
        f"{'<h2>Each change in full</h2>' * bool(playtest.others)}{''.join(others)}</body></html>\n"
    )
