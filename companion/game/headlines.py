"""Events as news: who did what to whom and what came of it, with the sums underneath."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from companion.game.views import Line, Tone
from companion.rules.engine.step import Event
from companion.rules.haste.events import Declared
from companion.rules.table.events import Moved, Rolled, TurnBegan

# Purposes of the rolls that are told before the one that they belong to, and after it.
BEFORE = ("dodge", "parry", "armour", "point")
AFTER = ("damage", "resist", "scatter", "control")
VERDICTS = (" Passed.", " Failed.", " Hit.", " Miss.", " Unhurt.")
TONES = {None: Tone.PLAIN, True: Tone.PASSED, False: Tone.FAILED}


@dataclass(frozen=True)
class Reason:
    """A bot's, for the events that follow."""

    line: str


@dataclass
class Story:
    opening: str
    who: str
    subject: str = ""  # the figure whose fate it goes on to tell, if any
    tone: Tone = Tone.PLAIN
    total: int | None = None
    outcomes: list[str] = field(default_factory=list)
    sums: list[str] = field(default_factory=list)
    why: str = ""

    @property
    def line(self) -> Line:
        text = self.opening
        if self.outcomes:
            text = f"{text.rstrip('.')}: {', '.join(self.outcomes)}."
        working = " ".join((*self.sums, self.why)).strip()
        return Line(text, self.who, self.tone, self.total, bool(self.sums), working)


def headlines(events: Iterable[Event | Reason]) -> tuple[Line, ...]:
    stories: list[Story] = []
    early: list[Rolled] = []
    last = Story("", "")
    for event in (event for event in events if event.line):
        if isinstance(event, Reason):
            stories.append(Story(event.line, "", tone=Tone.MINOR))
        elif not isinstance(event, Rolled):
            if not _tell_outcome(last, event):
                _begin(stories, last := _plain(event))
        elif event.purpose in BEFORE:
            early.append(event)
        else:
            if not _tell_roll(last, event):
                _begin(stories, last := _rolled(event))
            if last.tone in (Tone.PASSED, Tone.FAILED) or early:
                last.sums += map(_sum, (*early, event))
            early = []
    # With real dice, or a point to offer, the roll that they belong to is still to come.
    stories += (Story(roll.line, roll.who, total=roll.total) for roll in early)
    return tuple(story.line for story in stories)


def _begin(stories: list[Story], story: Story) -> None:
    """A bot's reason goes under the deed that it explains."""
    reason = stories[-1] if stories else story
    is_reason = reason.tone is Tone.MINOR and not reason.who
    if is_reason and story.who and reason.opening.startswith(story.who):
        story.why = stories.pop().opening
    stories.append(story)


def _sum(roll: Rolled) -> str:
    working = roll.working
    for verdict in VERDICTS:
        working = working.replace(verdict, "")
    if roll.purpose in (*BEFORE, *AFTER):
        return f"{roll.purpose.capitalize()} {working}"
    return f"Attack {working}" if roll.purpose in ("shoot", "fight") else working


def _plain(event: Event) -> Story:
    if isinstance(event, Declared):
        return Story(event.line, event.declaration.who, tone=Tone.MINOR)
    who = getattr(event, "who", "")
    jumps = isinstance(event, Moved) and event.cause == "jump"
    tone = Tone.HEADING if isinstance(event, TurnBegan) else Tone.PLAIN
    return Story(event.line, who, who if jumps else "", tone)


def _rolled(roll: Rolled) -> Story:
    if roll.passed is None:
        tone = Tone.MINOR if roll.purpose == "drift" else Tone.PLAIN
        return Story(roll.line, roll.who, tone=tone, total=roll.total)
    story = Story(roll.title, roll.who, tone=TONES[roll.passed], total=roll.total)
    if target := roll.target:
        story.opening = f"{roll.who} {'hits' if roll.passed else 'misses'} {target}."
        story.subject = target if roll.passed else ""
    elif roll.purpose == "control":
        story.opening = f"{roll.who} {'keeps' if roll.passed else 'loses'} control."
        story.sums.append(f"{roll.title.rpartition('(')[2].rstrip(')').capitalize()}.")
    elif roll.purpose != "beaten":
        story.outcomes.append("passed" if roll.passed else "failed")
    return story


def _tell_roll(story: Story, roll: Rolled) -> bool:
    """Adds it to the story, if it is a part of that."""
    if not story.subject:
        return False
    own = roll.who == story.subject
    if own and roll.purpose == "jump" and story.total is None:
        story.tone, story.total = TONES[roll.passed], roll.total
        story.outcomes.append("lands" if roll.passed else "misses")
        return True
    if own and roll.purpose == "resist" and roll.passed:
        story.outcomes.append("unhurt")
    return roll.purpose in AFTER and (own or roll.purpose == "damage")


def _tell_outcome(story: Story, event: Event) -> bool:
    """Adds it to the story, if it says what became of that story's subject."""
    who = story.subject
    verbs = ("is", "has", "scatters", "grapples") if who == story.who else ("is", "has")
    if not who or not event.line.startswith(tuple(f"{who} {verb}" for verb in verbs)):
        return False
    outcome = event.line.removeprefix(f"{who} ").removeprefix("is ").removeprefix("has ")
    story.outcomes.append(outcome.rstrip("."))
    return True
