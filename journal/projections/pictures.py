"""The events that show each picture."""

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.events import PICTURED, picture_in
from tarry.journal.projections.view import View


class Pictures(View):
    TABLES = {"pictured": "(image, n, PRIMARY KEY (image, n)) WITHOUT ROWID"}
    FOLLOWS, FOR_RULES = PICTURED, ()

    def apply(self, step: list[Entry]) -> None:
        for entry in step:
            if image := picture_in(entry.fact):
                self.run("INSERT OR IGNORE INTO pictured VALUES (?, ?)", image, entry.n)

    def showing(self, image: str) -> list[int]:
        """Undone and hidden ones too."""
        return [n for (n,) in self.run("SELECT n FROM pictured WHERE image = ?", image)]
