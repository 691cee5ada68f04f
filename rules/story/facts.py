"""What happens to the story."""

from typing import NamedTuple

from tarry.rules.facts import fact, often_changed

NPC, PLACE, THREAD = CARD_KINDS = ("npc", "place", "thread")
SESSION, TENSION, SLOT = "session", "tension", "slot"
TRACK, CLOCK, GEAR, DAY = "track", "clock", "gear", "day"


@fact
class SessionOpened(NamedTuple):
    title: str = ""
    started: str = ""  # of one that was played elsewhere


@fact
class SceneOpened(NamedTuple):
    title: str


@fact
class Retitled(NamedTuple):
    kind: str  # SCENE or SESSION
    number: int  # as it then had
    event: int  # its first
    title: str
    was: str = ""


@fact
class CardChanged(NamedTuple):
    """A change to a card: only what differs, so that changes made on two devices can both stand."""

    kind: str
    name: str
    new: bool = False
    was: str = ""  # its name until now, if that changes
    text: str | None = None
    tags: tuple[str, ...] = ()
    untags: tuple[str, ...] = ()
    closed: bool | None = None
    added: str = ""  # a further paragraph
    aliases: tuple[str, ...] = ()
    unaliases: tuple[str, ...] = ()
    image: str | None = None  # a picture's hash; or empty, to have none


@fact
class CardSecret(NamedTuple):
    """A card's hidden side, in place of any that it had. Revealed, it is a further paragraph."""

    name: str
    text: str


@fact
class CardPicked(NamedTuple):
    kind: str
    name: str


@fact
@often_changed
class Counted(NamedTuple):
    """A clock, some gear or the day. `change` is what counts, unless it is `exact`."""

    kind: str
    name: str
    change: int
    after: int | None  # None when it is no longer kept
    size: int | None = None  # of a clock
    character: int | None = None
    who: str = ""
    why: str = ""
    exact: bool = False  # it was set to `after`, whatever it stood at


@fact
class LogImported(NamedTuple):
    """The end of a log's import, by which a merge knows that log again."""

    log: str  # a digest of how the log opens, which stays the same as it grows


@fact
class Check(NamedTuple):
    """A d20 outside the three systems, declared before it is rolled."""

    what: str
    who: str
    dc: int
    modifier: int = 0
    ability: str = ""
    advantage: bool = False
    disadvantage: bool = False
    under: bool = False
    seal: str = ""  # if so, it waits for the player's word
    asked: bool = False  # it waits for the player to roll
    skill: str = ""  # or a save, as `DEX save`, whose bonus is in the modifier

    @property
    def waits(self) -> bool:
        return self.asked or bool(self.seal)


@fact
class CheckCancelled(NamedTuple):
    """A check that was waiting for its player is dropped, unrolled."""

    who: str
    what: str
