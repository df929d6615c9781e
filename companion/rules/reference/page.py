"""The reference as a page of the manual. `make rules-page` writes it."""

from collections.abc import Iterator

from companion.rules.freefall.state import FreeFallRules
from companion.rules.haste.rules import HasteRules
from companion.rules.reference import CHAPTERS, CREDITS, MARKS, RULES
from companion.rules.skirmish.state import SkirmishRules


def _link(title: str) -> str:
    anchor = "".join(c for c in title.lower().replace(" ", "-") if c.isalnum() or c == "-")
    return f"[{title}](#{anchor})"


def _options() -> Iterator[str]:
    yield "| Option | Game | Default | Other choices | Rule |\n|---|---|---|---|---|"
    games = {"Both": FreeFallRules(), "Skirmish": SkirmishRules(), "Haste": HasteRules()}
    for game, rules in games.items():
        for option in rules.OPTIONS:
            if game == "Both" or option not in FreeFallRules.OPTIONS:
                others = dict(option.choices)
                default = others.pop(getattr(rules, option.field))
                cells = (option.label, game, default, "; ".join(others.values()))
                yield f"| {' | '.join(cells)} | {_link(RULES[option.rule].title)} |"


def _blocks() -> Iterator[str]:
    yield "<!-- Written by `make rules-page` from companion/rules/reference. Edit that. -->"
    yield "# The rules"
    yield CREDITS
    yield "The screen shows the same rules. Each part carries a mark:"
    yield "\n".join(f"- **{mark}.** {meaning}" for mark, meaning in MARKS.items())
    yield "The numbers are the defaults, which a [scenario](scenarios.md) can change."
    titles = (*(chapter.title for chapter in CHAPTERS), "Table options")
    yield "\n".join(f"{n}. {_link(title)}" for n, title in enumerate(titles, 1))
    for chapter in CHAPTERS:
        yield f"## {chapter.title}"
        for rule in chapter.rules:
            yield f"### {rule.title}"
            yield from (f"{part.text} *({part.mark})*" for part in rule.parts)
    yield "## Table options"
    yield "The players choose these before the game, and they are saved with it."
    yield "\n".join(_options())


def markdown() -> str:
    return "\n\n".join(_blocks()) + "\n"
