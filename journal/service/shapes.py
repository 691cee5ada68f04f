"""The JSON, which is also what the API gives. Keys may be added, and never removed or changed."""

from typing import Any, NotRequired, TypedDict


class Event(TypedDict):
    n: int
    type: str
    at: str
    step: int
    encounter: int | None
    undone: bool
    hidden: bool
    by: str | None
    text: str
    fact: dict[str, Any]
    # A roll has the rest.
    who: NotRequired[str]
    purpose: NotRequired[str]
    faces: NotRequired[list[int]]
    dropped: NotRequired[list[int]]
    sides: NotRequired[int | None]
    modifier: NotRequired[int]
    total: NotRequired[int | None]
    target: NotRequired[int | None]
    success: NotRequired[bool | None]
    source: NotRequired[str]
    secret: NotRequired[str | None]
    word: NotRequired[str | None]


class Changes(TypedDict):
    events: list[Event]
    receipt: str | None


class Seat(TypedDict):
    name: str
    role: str
    characters: list[str]


class Titled(TypedDict):
    number: int
    title: str
    system: str
    ended: bool
    abandoned: bool
    winner: str | None


class Encounter(Titled):
    stage: str
    xp: int | None
    seal: str | None


class Listing(Titled):
    last_played: str


class Participant(TypedDict):
    name: str
    side: str
    hp: int | None
    max_hp: int | None
    hd: int | None
    ac: int | None
    state: str
    fate: str | None


class Action(TypedDict):
    command: str
    arguments: list[str]
    options: dict[str, Any]


class Option(TypedDict):
    name: str
    label: str
    dc: int | None
    disadvantage: bool
    chance: float | None
    stakes: str
    command: str
    action: Action
    needs_word: bool
    variants: list["Option"]


class Battle(TypedDict):
    strength: dict[str, int] | None
    margin: int | None
    victory: str | None
    damage_dice: int | None
    damage_points: int | None


class Slots(TypedDict):
    level: int
    left: int
    max: int
    pact: bool


class Offer(TypedDict):
    label: str
    command: str
    action: Action
    needs_word: bool


Sheet = TypedDict(
    "Sheet",
    {
        "number": int, "name": str, "class": str, "level": int, "hp": int, "max_hp": int,
        "hd": int | None, "max_hd": int | None, "hd_lost": int, "ac": int | None, "to_hit": int,
        "save": int | None, "role": str | None, "magic_weapon": bool, "hireling": bool,
        "modifiers": dict[str, int], "scores": dict[str, int], "languages": list[str],
        "attacks": list[dict[str, Any]], "strong_uses": int, "strong_rest": str, "strong_left": int,
        "spent": dict[str, int], "injuries": dict[str, int], "status": str,
        "skills": dict[str, int], "saves": dict[str, int], "slots": list[Slots],
        "conditions": list[str], "xp": int, "next_level": int | None, "level_due": bool,
    },
)  # fmt: skip


class Track(TypedDict):
    name: str
    amount: int
    character: str | None


class Session(TypedDict):
    number: int
    title: str
    started: str
    date: str


class Scene(TypedDict):
    number: int
    title: str


class Card(TypedDict):
    kind: str
    name: str
    text: str
    tags: list[str]
    closed: bool
    hidden: bool
    aliases: list[str]
    secret: str | None
    image: str | None


class Clock(TypedDict):
    name: str
    filled: int
    size: int
    hidden: bool


class Story(TypedDict):
    session: Session | None
    scene: Scene | None
    day: int | None
    cards: list[Card]
    clocks: list[Clock]
    gear: list[Track]
    oracle: Event | None
    table: Event | None
    prepared: list[str]
    tension: int | None


class Problem(TypedDict):
    n: int | None
    check: str
    message: str


class Standing(TypedDict):
    encounter: Encounter | None
    participants: list[Participant]
    options: list[Option]
    sequels: list[Option]
    events: list[Event]
    receipt: str | None
    waiting_for: list[str]
    warnings: list[Problem]
    battle: NotRequired[Battle]


class Situation(Standing, Story):
    last_played: str | None
    party: list[Sheet]
    others: list[Listing]
    tracks: list[Track]
    offers: list[Offer]


class Post(TypedDict, total=False):
    messages: list[str]
    still_to_post: list[Listing]
    pictures: list[str]


class Step(Standing, Post, total=False):
    """A step's answer, with what some commands add.

    For others' keys, cast it to a plain dictionary.
    """

    total: int | None
    faces: list[int]
    dropped: list[int]
    source: str
    answer: str
    text: str
    success: bool | None
    seal: str | None
    card: Card
    cards: list[Card]
    clocks: list[Clock]
    gear: list[Track]
    day: int | None
    scenes: list[Scene]
    sessions: list[Session]
    seats: list[Seat]


class Plan(TypedDict):
    moves: list[str]
    win: float
    hp_lost: float
    zero_hp: float
    natural_20: float


class Odds(TypedDict):
    encounter: Encounter
    win: float
    plans: NotRequired[list[Plan]]
    lose: NotRequired[float]
    tie: NotRequired[float]
    margins: NotRequired[dict[str, dict[str, float]]]
    damage: NotRequired[dict[str, float]]
    escape: NotRequired[dict[str, float | None]]
    draw: NotRequired[float]
    rounds: NotRequired[float]
    falls: NotRequired[dict[str, float]]
    estimate: NotRequired[bool]
    margin: NotRequired[float]
