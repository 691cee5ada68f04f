"""Plain text. A user's own line breaks are set behind a bar, so none can pass for a roll."""

from collections.abc import Iterable, Iterator

from tarry.journal.exports.pages import days, one_line, subtitle
from tarry.journal.narration import text_of
from tarry.journal.queries.history import Chapter
from tarry.rules.typed import inert


def render(chapters: Iterable[Chapter]) -> Iterator[str]:
    for position, chapter in enumerate(chapters):
        title = one_line(chapter.title)
        out = ([""] if position else []) + [title, "=" * min(len(title), 72)]
        out += filter(None, [subtitle(chapter)])
        for day, lines in days(chapter):
            out += ["", day, ""]
            for line in lines:
                text = inert(text_of(line.spans)).replace("\n", "\n    | ")
                out.append(f"  [undone] {text}" if line.entry.undone else f"  {text}")
                out += [f"    {one_line(detail)}" for detail in line.details]
        yield "\n".join(out) + "\n"
