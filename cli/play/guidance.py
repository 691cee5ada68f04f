"""What the prompt says for itself: its status line, the hint under it, and its help."""

from collections.abc import Iterator

from prompt_toolkit.utils import get_cwidth
from tarry.cli.play import lines
from tarry.cli.play.menu import Menu
from tarry.journal.service.layout import BLANK, Row, columns, heading, say, to_type
from tarry.journal.service.lookups import ODDS, Situation
from tarry.journal.service.text import resume
from tarry.journal.service.text.fitting import ALWAYS, fitted
from tarry.journal.service.vocabulary import brief, inert, text_of

_AT_REST = "Write, ? to ask the oracle, / for a command. Enter: the menu. /help: more."
_HELP = (
    ("Any text", "is a note. Alt-Enter or Ctrl-O begins a new line."),
    ("[N:Marrow|wary]", "in a note, makes or changes a person's card"),
    ("[L:The weir]", "a place; also [Thread:The mirror], [Clock:Ritual 2/6]"),
    ("? Is it locked?", "asks the oracle, at even odds"),
    ("?+  ?++  ?-  ?--", "likely, almost certain, unlikely, almost impossible"),
    ("3", "picks from the menu. Enter alone shows the menu again."),
    ("/roll 2d6", "runs any command: /scene, /show, /recap, /undo"),
    ("/help roll", "explains a command, and /--help lists them all"),
    ("Tab", "completes a command, a flag or a name"),
    ("Up, Ctrl-R", "bring back an earlier line. Ctrl-C clears this one."),
    ("/quit, Ctrl-D", "leave. Everything is saved as you go."),
)


def opening(now: Situation, menu: Menu) -> list[Row]:
    """As much of the story as leaves its heading on the screen, above the menu and the prompt."""
    if now.at:
        told = [row for row in resume.where(now._replace(party=[])) if row != BLANK]
        below = [(ALWAYS, row) for row in (*menu.rows, BLANK, BLANK, BLANK)]
        ranked = [(ALWAYS if at < 2 else at, row) for at, row in enumerate(told)]
        return fitted([*ranked, *below])[: -len(below)]
    return [
        heading("Welcome to Tarry."),
        say("Start writing: where are you, and what is wrong? Each line is kept as a note."),
        say("A character can wait until there is a fight."),
    ]


def help_screen() -> Iterator[Row]:
    return columns([[to_type(typed), does] for typed, does in _HELP])


def status(now: Situation, journal: str, width: int) -> str:
    """The line under the prompt.

    When it is too long, the scene's title gives way before anyone's hit points.
    """
    story, name = now.story, _cut(journal, 14)
    parts = [f"day {story.day:,}"] if story and story.day is not None else []
    if now.party:
        parts.append(", ".join(f"{brief(s.name, 12)} {s.hp}/{s.max_hp}" for s in now.party) + " hp")
    rest, room = "".join(f" | {part}" for part in parts), width - get_cwidth(name) - 4
    scene = story and story.scene
    title = f"Scene {scene.number}: {scene.title}" if scene else "No scene yet"
    left = _cut(_cut(title, max(16, room - get_cwidth(rest))) + rest, room)
    return f" {left}{' ' * (room - get_cwidth(left))}  {name} "


def hint(line: str, menu: Menu, news: str, width: int) -> str:
    """What Enter will do, since the menu may have scrolled away."""
    told = news or _AT_REST
    match lines.read(line):
        case lines.Number(chosen) if item := menu.item(chosen):
            about = item.about if isinstance(item.about, str) else text_of(item.about)
            told = f"{chosen} is {item.label}" + (f": {about}" if about else "")
        case lines.Number(chosen):
            told = f"The menu has no {chosen}."
        case _ if line.strip() == "?":
            told = "Ask a yes-or-no question. ?+ if a yes is likely, ?- if not."
        case lines.Question(_, odds) if odds in ODDS:
            chance = f"{odds.replace('-', ' ')}, {ODDS[odds]}% yes"
            told = f"The oracle: {chance}. Begin with ?+ ?++ ?- or ?-- for other odds."
        case lines.Command() if not news:
            told = "Tab completes commands, flags and names."
        case lines.Prose(text) if text and not news:
            told = "Enter keeps the note. Alt-Enter: a new line. Tab: a name."
    return " " + _cut(told, width - 2)


def _cut(text: str, room: int) -> str:
    line = " ".join(inert(text).split())
    if get_cwidth(line) <= room:
        return line
    line = line[: max(0, room)]
    while line and get_cwidth(line) > room - 3:
        line = line[:-1]
    return f"{line}..."
