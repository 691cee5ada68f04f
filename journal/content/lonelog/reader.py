"""A log's text, as play sessions, scenes and the passages between them."""

import re
from collections.abc import Iterable

from tarry.journal.content.files import naming_the_place
from tarry.journal.content.lonelog import exported
from tarry.journal.content.lonelog.dates import ANY_DATE, day_of
from tarry.journal.content.lonelog.headings import SceneLine, SessionLine, read_heading
from tarry.journal.content.lonelog.layout import (
    LogLine,
    cut_off,
    front_matter,
    unfenced,
    with_documents,
)
from tarry.journal.content.lonelog.log import Log, Passage, Remark, SceneHeading, SessionHeading
from tarry.journal.content.lonelog.marks import has_marks
from tarry.rules import limits
from tarry.rules.refusal import Refusal, the_command
from tarry.rules.story.tags.finding import OPENING
from tarry.rules.typed import as_name, inert, visible
from tarry.rules.wording import brief, listed

MOST_LINES = 50_000
MOST_CHARACTERS = 5_000_000
MOST_TAGS = 25_000

_RULE = re.compile(r"\s*(?:[-*_=] *){3,}")
_DATED = re.compile(r"(?:^|\|)[\s*_\[>-]*+(?:date|data|fecha|datum)[*_ ]*+[:\]]([^|]*)", re.I)
_ONLY_A_DATE = re.compile(rf"[\s*_(]*+(?:{ANY_DATE})[\s*_)]*", re.I)
_START_DATE = re.compile(r"^\[Start Date\] +(\S.{0,99})$", re.I | re.M)
_HEADER_LINES = 8  # how far below its heading a play session's date may be


def read_log(text: str) -> Log:
    limits.at_most(len(text), MOST_CHARACTERS, "characters in a log")
    lines = text.splitlines()
    limits.at_most(len(lines), MOST_LINES, "lines in a log")
    limits.at_most(len(OPENING.findall(text)), MOST_TAGS, "tags in a log")
    front, reader = front_matter(lines), _Reader()
    if front.fields:
        keys = brief(listed(key for key, _ in front.fields), 200)
        reader.log.left_out.append(Remark(1, f"the front matter, to line {front.lines}: {keys}."))
    body, own = unfenced(lines, front.lines, reader.log.left_out), exported.is_exported(lines)
    rows = list(exported.as_plain_log(body)) if own else with_documents(body)
    reader.read(rows)
    if not (reader.marked or own):
        message = "That file has none of Lonelog's marks: no session, scene, action, roll or tag."
        hint = f"To keep plain prose, pipe it to `{the_command('note')}`."
        raise Refusal("not_a_log", message, hint)
    _require_whole(reader.log)
    in_a_notebook = _START_DATE.search(text)
    reader.begin_on(dict(front.fields).get("start_date", in_a_notebook[1] if in_a_notebook else ""))
    if not own:
        return reader.log
    pieces = [
        one if isinstance(one, Passage) else one._replace(title=exported.restored_title(one.title))
        for one in reader.log.pieces
    ]
    foreign = frozenset(line.number for line in rows if line.foreign)
    return reader.log._replace(pieces=pieces, exported=True, foreign=foreign)


def _require_whole(log: Log) -> None:
    if log.pieces and isinstance(last := log.pieces[-1], Passage):
        for opening in list(OPENING.finditer(last.text))[-1:]:
            if "]" not in last.text[opening.end() :]:
                line = last.line + last.text.count("\n", 0, opening.start())
                raise cut_off(f"the tag that opens on line {line}", "]")


class _Reader:
    def __init__(self) -> None:
        self.log, self.marked = Log([], [], []), False
        self._run: list[LogLine] = []
        self._size = 0
        self._session = ""
        self._first: int | None = None  # where session 1 is, until a date is given for it
        self._undated, self._lines_to_date = 0, 0
        self._scenes, self._renumbered = 0, False

    def read(self, lines: Iterable[LogLine]) -> None:
        for line in lines:
            if len(line.text) >= limits.TEXT:
                with naming_the_place(f"Line {line.number}"):
                    limits.at_most(len(line.text), limits.TEXT, "characters in a line")
            shown = visible(inert(line.text))
            heading = (
                None if line.prose else read_heading(shown, self._session, apart=not self._run)
            )
            if heading or not shown.strip():
                self._end_passage()
            if isinstance(heading, SessionLine):
                self._open_session(line, heading)
            elif isinstance(heading, SceneLine):
                self._open_scene(line, heading)
            elif shown.strip() and not self._is_only_the_date(line):
                self._add(line)
            self.marked = self.marked or bool(heading) or (not line.prose and has_marks(shown))
        self._end_passage()

    def begin_on(self, start: str) -> None:
        if start and self._first is not None:
            self._undated = self._first
            if self._date(1, start):
                line = self.log.pieces[self._undated].line
                self.log.assumed.append(Remark(line, "Session 1 was played on the start date."))

    def _add(self, line: LogLine) -> None:
        if not self._run and _RULE.fullmatch(line.text):
            return
        # A run too long for one note is broken early, where it is not inside a tag.
        free = self._size > limits.TEXT // 2 and line.text[:1] not in " \t|]"
        if free or self._size + len(line.text) > limits.TEXT:
            self._end_passage()
        self._run.append(line)
        self._size += len(line.text) + 1

    def _end_passage(self) -> None:
        if self._run:
            text = "\n".join(line.text for line in self._run).strip()
            self.log.pieces.append(Passage(self._run[0].number, text))
        self._run, self._size = [], 0

    def _open_session(self, line: LogLine, heading: SessionLine) -> None:
        self._undated, self._lines_to_date = len(self.log.pieces), _HEADER_LINES
        if heading.number == "1" and not self._session:
            self._first = self._undated
        self._session = heading.number
        title = self._title(line, heading.title)
        self.log.pieces.append(SessionHeading(line.number, title))
        if re.search(ANY_DATE, title, re.I):
            self._date(line.number, title)

    def _open_scene(self, line: LogLine, heading: SceneLine) -> None:
        self._scenes, self._lines_to_date = self._scenes + 1, 0
        if re.sub(r"^[^\W\d]+ ?", "", heading.label) != str(self._scenes) and not self._renumbered:
            said = (
                f"Scenes are numbered in the order they come, so {heading.label} loses its label."
            )
            self.log.assumed.append(Remark(line.number, said))
            self._renumbered = True
        title = self._title(line, heading.title) or heading.label[: limits.NAME]
        self.log.pieces.append(SceneHeading(line.number, title))
        if heading.rest:
            self._add(line._replace(text=heading.rest))

    def _title(self, line: LogLine, text: str) -> str:
        """One that is too long or holds tags is also kept whole, as a note."""
        short = re.sub(rf"{OPENING.pattern}([^\[\]|]*)[^\[\]]*\]", r"\3", text)
        if len(short) > limits.NAME:
            short = brief(short, limits.NAME)
            self.log.assumed.append(Remark(line.number, "A long title is shortened."))
        if short != text:
            self._add(line._replace(text=text))
        try:
            return as_name(short)
        except Refusal:
            return ""

    def _is_only_the_date(self, line: LogLine) -> bool:
        """The open session takes its date from the line. One that says more is also a note."""
        if not self._lines_to_date or len(line.text) > limits.TEXT // 100:
            return False
        next_to_heading = self._lines_to_date == _HEADER_LINES
        self._lines_to_date -= 1
        if field := _DATED.search(line.text):
            written, alone = field[1].strip(" \t*_:"), field[0] == line.text
        elif next_to_heading and _ONLY_A_DATE.fullmatch(line.text):
            written, alone = line.text.strip(" \t*_"), True
        else:
            return False
        self._lines_to_date = 0
        dated = bool(written) and self._date(line.number, written)
        return dated and alone and bool(_ONLY_A_DATE.fullmatch(written))

    def _date(self, line: int, written: str) -> bool:
        if self._first == self._undated:
            self._first = None
        try:
            started = day_of(written)
        except Refusal as doubt:
            said = f"{doubt.message}, so its session is dated today. {doubt.hint}"
            self.log.assumed.append(Remark(line, said))
            return False
        if isinstance(heading := self.log.pieces[self._undated], SessionHeading):
            self.log.pieces[self._undated] = heading._replace(started=started)
        return True
