"""Who and what the story has had in it, folded from the story itself."""

from typing import NamedTuple

from tarry.journal.exports.narrative.parts import HIDDEN, Mechanics, Part, passages_of
from tarry.journal.narration.sheets import level_and_class
from tarry.rules.characters.facts import Created, SheetChanged
from tarry.rules.characters.sheet import Sheet, Status
from tarry.rules.story.cards import Card
from tarry.rules.story.facts import NPC, PLACE, THREAD, CardChanged
from tarry.rules.typed import fold
from tarry.rules.wording import listed

CHARACTERS = "Characters"
GROUPS = {NPC: "People", PLACE: "Places", THREAD: "Threads"}


class Member(NamedTuple):
    figure: Sheet | Card
    former: tuple[str, ...] = ()  # names
    hidden: bool = False

    @property
    def is_a_person(self) -> bool:
        return isinstance(self.figure, Sheet) or self.figure.kind == NPC

    @property
    def about(self) -> str:
        return self.figure.text if isinstance(self.figure, Card) else self.figure.scars

    @property
    def image(self) -> str:
        return self.figure.image if isinstance(self.figure, Card) else ""

    @property
    def group(self) -> str:
        if isinstance(self.figure, Sheet):
            return CHARACTERS
        return GROUPS.get(self.figure.kind, GROUPS[THREAD])


class Cast:
    def __init__(self) -> None:
        self.members: list[Member] = []  # in order of appearance
        # A card is known by its name, and not its stream, so that twins from a merge are one.
        self._places: dict[int | tuple[str, str], int] = {}
        self.parts = 0  # how many have been followed
        self.namings: list[tuple[int, int, str]] = []  # the part, the member, and their new name

    def follow(self, part: Part) -> None:
        self.parts += 1
        for passage in passages_of(part):
            if not isinstance(passage, Mechanics) or passage.undone:
                continue
            for sheet in passage.fight.sheets() if passage.fight and passage.combat else ():
                if sheet.number not in self._places:
                    self._put(sheet.number, sheet, hidden=False)
            for entry in passage.entries:
                if isinstance(fact := entry.fact, Created | SheetChanged):
                    self._put(fact.sheet.number, fact.sheet, hidden=False)
                elif isinstance(fact, CardChanged):
                    self.card(fact, hidden=entry.hidden)

    def card(self, change: CardChanged, *, hidden: bool = False) -> Card:
        """A card as the change leaves it.

        Of one made before the range, only its changes are known.
        """
        old, key = Card(change.kind, change.was or change.name), (change.kind, fold(change.name))
        if (at := self._places.pop((old.kind, fold(old.name)), None)) is not None:
            self._places[key] = at
            old = known if isinstance(known := self.members[at].figure, Card) else old
        self._put(key, card := old.after(change), hidden=hidden)
        return card

    def _put(self, key: int | tuple[str, str], figure: Sheet | Card, *, hidden: bool) -> None:
        at = self._places.setdefault(key, len(self.members))
        if at == len(self.members) or self.members[at].figure.name != figure.name:
            self.namings.append((self.parts, at, figure.name))
        if at == len(self.members):
            self.members.append(Member(figure))
        old = self.members[at]
        names = dict.fromkeys([*old.former, old.figure.name])
        former = tuple(name for name in names if name != figure.name)
        self.members[at] = Member(figure, former, old.hidden or hidden)

    def has_a_card(self, member: Member) -> bool:
        """A hireling who has one is one person, and is listed by it."""
        figure = member.figure
        return (
            isinstance(figure, Sheet)
            and figure.hireling
            and (NPC, fold(figure.name)) in self._places
        )

    def in_a_story(self) -> list[Member]:
        """Those whom a story lists at its end, in that order."""
        return [member for group in self.groups(story=True).values() for member in group]

    def groups(self, *, story: bool = False) -> dict[str, list[Member]]:
        """A story's cast has no threads."""
        found: dict[str, list[Member]] = {name: [] for name in (CHARACTERS, *GROUPS.values())}
        for member in self.members:
            if not self.has_a_card(member):
                found[member.group].append(member)
        found[GROUPS[THREAD]] *= not story
        return {name: members for name, members in found.items() if members}


def description_of(member: Member, *, story: bool = False) -> str:
    """A few words on someone: `level 3 fighter, captured`, or `wary, closed`.

    A story has no levels and no tags.
    """
    if isinstance(figure := member.figure, Sheet):
        words = [figure.class_name if story else level_and_class(figure)]
        words += [figure.status.value] * (figure.status is not Status.ACTIVE)
    else:
        words = [] if story else [*figure.tags, *["closed"] * figure.closed]
        words += [f"or {listed(figure.aliases, 'or')}"] * bool(figure.aliases)
    words += [f"once {listed(member.former)}"] * bool(member.former)
    return " ".join(filter(None, [", ".join(filter(None, words)), HIDDEN * member.hidden]))
