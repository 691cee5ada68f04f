"""What may be hidden, and revealing it. A hidden step changes nothing that is not hidden."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from tarry.journal.digest import sha256
from tarry.journal.domain.ids import CAMPAIGN, CARD, HIDDEN, kind_of
from tarry.journal.domain.streams import Streams
from tarry.rules.combat.facts import Prepared
from tarry.rules.dice.rolls import Roll
from tarry.rules.facts import Fact, Revealed
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.solo.facts import Answer, CardRolled, Happened, Note, TableResult
from tarry.rules.story.counts import Count
from tarry.rules.story.facts import CLOCK, CardChanged, CardPicked, CardSecret, Check, Counted
from tarry.rules.typed import fold

Told: TypeAlias = tuple[str, Fact]  # with its stream, which for all but a card is HIDDEN
_WORDS_AND_DICE = (
    Note,
    Roll,
    Answer,
    TableResult,
    CardPicked,
    Check,
    Prepared,
    CardSecret,
    Happened,
    CardRolled,
)


class Secret(NamedTuple):
    """What is kept beside the chain."""

    salt: str
    facts: str  # their exact bytes
    amends: int | None = None  # outside the digest, since a merge gives events other numbers

    @property
    def digest(self) -> str:
        return sha256(f"{self.salt}\n{self.facts}")


def digest_of_hidden(revealed: Revealed) -> str:
    return revealed.digest or Secret(revealed.salt, revealed.facts).digest


def unopened(revealed: Revealed) -> Revealed:
    return Revealed(revealed.event, revealed.at, "", "", digest_of_hidden(revealed))


def secret_side(card: str) -> str:
    """The subject of the secrets of the card on that stream."""
    return f"secret of {card}"


def subject_of(stream: str, fact: Fact) -> str:
    """What a change is to, if it is to something that lasts."""
    match fact:
        case CardChanged():
            return stream
        case CardSecret():
            return secret_side(stream)
        case Counted():
            return Count(fact.kind, fact.name).key
        case Prepared():
            return f"fight:{fold(fact.terms.title)}"
    return ""


def concealed(told: list[Told], is_public: Callable[[str], bool]) -> list[list[Told]]:
    """A step's facts by subject, so that each can be revealed without the others."""
    groups: dict[str, list[Told]] = {}
    for stream, fact in told:
        subject = subject_of(stream, fact)
        if known := _known_to_players(stream, fact, is_public):
            message = f"{known} is known to the players, and a hidden step changes nothing that is."
            side = f"Give it a {the_option('secret')}, or write" * isinstance(fact, CardChanged)
            raise Refusal("not_hidden", message, f"{side or 'Write'} a hidden note about it.")
        groups.setdefault(subject, []).append((stream if kind_of(stream) == CARD else HIDDEN, fact))
    return list(groups.values())


def _known_to_players(stream: str, fact: Fact, is_public: Callable[[str], bool]) -> str:
    """What to call the public thing that the fact would change, if there is one."""
    if isinstance(fact, CardChanged) or (isinstance(fact, Counted) and fact.kind == CLOCK):
        return fact.name if is_public(subject_of(stream, fact)) else ""
    if isinstance(fact, Note) and fact.amends:
        return "" if stream == HIDDEN else f"Event {fact.amends}"
    return "" if isinstance(fact, _WORDS_AND_DICE) and not getattr(fact, "waits", False) else "That"


def reveal(streams: Streams, revealed: Revealed, told: list[Told], amends: int | None) -> None:
    """The facts are recorded again in the open, so nobody needs the hidden ones any more."""
    streams[HIDDEN].record(revealed)
    for stream, fact in told:
        aggregate = streams[CAMPAIGN if stream == HIDDEN else stream]
        if isinstance(fact, Note):
            fact = fact._replace(amends=amends, to=())
        elif isinstance(fact, CardChanged) and not aggregate.state.kind:
            fact = fact._replace(new=True)  # the change that made it has stayed shut
        elif isinstance(fact, CardSecret):
            fact = CardChanged(aggregate.state.kind, aggregate.state.name, added=fact.text)
        aggregate.record(fact)
