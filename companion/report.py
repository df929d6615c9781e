"""A saved game as a battle report: one HTML file, with a picture of the table at each turn."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from html import escape

from companion.game.review import Review
from companion.game.views import Tone, View

STYLE = """
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; color: #1b2230; background: #fff;
  font: 16px/1.5 Inter, system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin-bottom: 0 } h2 { margin: 2rem 0 .5rem; border-bottom: 1px solid #d5dae3 }
img { width: 100%; border-radius: 8px } ul { padding: 0; list-style: none }
li { padding: .1rem .6rem; border-left: 4px solid transparent }
.passed { border-color: #1f8a70 } .failed { border-color: #c9552b }
.result { font-size: 1.3rem; font-weight: 600 } footer, small { color: #566074 }
table { border-collapse: collapse; width: 100% }
td, th { padding: .4rem .6rem; text-align: left; vertical-align: top;
  border-bottom: 1px solid #d5dae3; overflow-wrap: normal }
"""


def _forces(view: View) -> Iterator[str]:
    yield "<h2>Forces</h2><table><tr><th>Figure<th>Side<th>At the end<th>Profile"
    for figure in view.figures:
        cells = (f"{figure.name} ({figure.initials})", view.sides[figure.side], figure.summary)
        profile = "<br>".join(map(escape, figure.card))
        yield f"<tr>{''.join(f'<td>{escape(cell)}' for cell in cells)}<td><small>{profile}</small>"
    yield "</table>"


def battle_report(review: Review, picture: Callable[[View], bytes]) -> str:
    """`picture` draws a view as a PNG."""
    last = review.view(len(review) - 1)
    ending = last.ending
    result = f"{ending.headline}. {ending.reason}" if ending else f"Unfinished: {last.turn}."
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(last.title)}</title><style>{STYLE}</style>",
        f'<h1>{escape(last.title)}</h1><p class="result">{escape(result)}</p>',
        f"<p>{escape(review.journal.opening.state.scenario.briefing)}</p>",
        f"<p>{'<br>'.join(map(escape, last.goals))}</p>",
    ]
    for view in review.turns():
        heading, lines = view.turn, (n for n in view.news.lines if n.tone is not Tone.HEADING)
        parts.append(f"<h2>{escape(heading)}</h2><ul>")
        parts += (f'<li class="{line.tone}">{escape(line.text)}</li>' for line in lines)
        source = f"data:image/png;base64,{b64encode(picture(view)).decode()}"
        parts.append(f'</ul><img alt="The table after: {escape(heading)}" src="{source}">')
    parts += _forces(last)
    parts.append("<footer><p>Recorded by Handhold.</p></footer></html>")
    return "\n".join(parts)
