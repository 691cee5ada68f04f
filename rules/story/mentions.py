"""Telling when a name in someone's words is a mention of a card or a character."""

import re
from collections.abc import Hashable, Iterable
from typing import Generic, NamedTuple, TypeVar

from tarry.rules.typed import fold

# Everyday English words, which in lower case are not taken for a name that is spelt the same.
_WORDS = """
    able about above ace act after again age air all also amber an and angel answer any apple
    april arch archer are arm arrow art as ash ask at august autumn away axe back bad bag baker
    ball band bank bar bard bark baron basil bat bay be beach beam bean bear beast bed bee been
    beer before bell belt berry best better big bill birch bird bishop bit bite black blade
    blaze blood bloom blue bo boar board boat bob body bolt bond bone book boot boots boss both
    bow box boy brand brass brave bread break briar brick bridge bright brook brother brown buck
    bud bull burn bush but butcher by call calm camp can candle cap captain card care carol
    carter case cash castle cat cave chain chance charity charm chase cherry chest chief child
    chip chuck church cinder city claw clay clear cliff cloak close cloud clover coal coast cob
    coin cold colt come cook cooper copper corn count court cove crane creek cross crow crown
    cry crystal cup cut dagger daisy dale dance dark dash dawn day dead dean death deep den
    desert destiny dew did die do doctor doe dog dole don doom door dot dove down drake dream
    drew drink drop duke dune dusk dust dusty each eagle earl early earth east echo edge elder
    elm ember end eve even ever eye face fair faith fall fang far farm farmer fast fate father
    fear feather fell fen fern few field fight finch find fine fire first fish fisher fist five
    flame flash fletcher flint flood flower fly fog fool foot for ford forest forge fort fortune
    four fox frank free friend frog from frost fury gale game garden gate gem gene get ghost
    giant gift ginger girl give glad glass glen glory go goat god gold good goose grace grant
    grass grave gray great green grey grim grove guard guy had hail half hall hammer hand happy
    harbor harbour hard hare harmony harp harper harry has haste have haven hawk hay hazel he
    head heart heath heather help her here hero high hill him his hold hole hollow holly home
    honey honor honour hook hope horn horse hound house how hunt hunter ice if in ink inn into
    iron is island it ivy jack jade jay jet jewel job joy judge june just justice keen keep key
    kid kin kind king kit knife knight know lady lake lamb lance land lane lantern lark last
    late law lead leaf lee left let lie life light like lily line link lion little lock long
    look lord lost love low luck lucky mace made major make man many map march mark market marsh
    mason master mat max may me meadow mercy merry might mild miles mill miller mine mint miss
    mist misty mole monk moon moor more moss most moth mother mountain mouse much mud must my
    nail name near needle nest net never new next nick night nine no noble nobody none north not
    nothing now oak of off old olive on once one only open or other our out over owl page park
    pass past pat patch path patience peace peak pearl peg penny pepper pierce pike pine pip
    piper pit place plain play point pond pool pop port porter potter price pride priest prince
    prior queen quick quiet quill rage rain ram rat raven ray read red reed rest rich ridge
    right ring river road rob robin rock rod rook room root rope rose round rowan ruby run rush
    rust rusty sad safe sage said sail salt sand sandy saw say scar scarlet scout sea second see
    seven shade shadow sharp she shell shepherd shield ship shop shore short side silk silver
    sin sister six skip sky slate slim slow sly small smile smith smoke snake snow so some son
    song soon sorrow soul south spark sparrow spear spider spike spirit spot spring square staff
    stand star steel step stick still stone stop storm story strange stranger stream street
    strong sue summer sun sunny swan sweet swift sword tail take talk tall talon tanner tell
    temple ten than that the them then there they thing think this thorn three thunder tide time
    tiny to toad toll too top torch tower town track trade trail tree trip true trust truth try
    turn twig two under up us vale valley very victor view village vine violet wade wait walk
    walker wall want war ward warden warren was watch water wave way we weaver web well went
    were west what wheel when where which while whisper white who why wick wild will willow win
    wind wine wing winter wise wish witch with wolf wood woods word work world wren yes yet you
    young your
"""
EVERYDAY = frozenset(_WORDS.split())

Owner = TypeVar("Owner", bound=Hashable)
FOR_EVER = 2**62
# A name that begins with one of these is not called by its first word.
_TITLES = frozenset(
    "the a an old young big little mad sir dame lord lady king queen prince princess duke baron"  # noqa: SIM905
    " count captain sergeant father mother brother sister uncle aunt master mistress doctor elder"
    " saint st mr mrs ms dr miss".split()
)
_ARTICLES = ("the", "a", "an")
_ASKING = ("will", "may", "can", "might", "must", "do", "did")
_SUBJECT = r" (I|you|he|she|it|we|they|the|this|that|there)\b"


class Tenure(NamedTuple, Generic[Owner]):
    """The places in the story at which a name means one owner."""

    name: str
    owner: Owner
    since: int = 0
    until: int = FOR_EVER

    def covers(self, place: int) -> bool:
        return self.since <= place < self.until


def tenures(namings: Iterable[tuple[int, Owner, str]]) -> list[Tenure[Owner]]:
    """When each name was whose, from each place at which an owner took a name, in order.

    A name that is given up goes on meaning its owner until another takes it.
    """
    found: list[Tenure[Owner]] = []
    now: dict[Owner, str] = {}
    lasting: dict[str, list[int]] = {}  # by name, the tenures that have not ended
    for place, owner, name in namings:
        now[owner], key = fold(name), fold(name)
        holders = lasting.setdefault(key, [])
        if any(found[at].owner == owner for at in holders):
            continue
        ended = [at for at in holders if now[found[at].owner] != key]
        for at in ended:
            found[at] = found[at]._replace(until=place)
            holders.remove(at)
        holders.append(len(found))
        found.append(Tenure(name, owner, place if ended else 0))
    return found


def first_word(name: str, *, past_a_title: bool) -> str:
    """What it may be called for short, if anything: Orrin Thale is Orrin, Captain Rusk is Rusk."""
    first, *rest = name.replace(",", " ").split() or [""]
    if past_a_title and len(rest) == 1 and _is_title(first) and fold(first) not in _ARTICLES:
        first = rest[0]
    short = rest and len(first) > 1 and not _is_title(first)
    return first if short and not fold(first).endswith("'s") else ""


def _is_title(word: str) -> bool:
    return fold(word).rstrip(".") in _TITLES


def other_names(
    named: Iterable[tuple[Owner, str, Iterable[str]]], *, past_a_title: bool = True
) -> list[Tenure[Owner]]:
    """Each owner's aliases, and any first word of a name that is theirs alone."""
    found: list[Tenure[Owner]] = []
    claims: dict[str, set[Owner]] = {}
    firsts = []
    for owner, name, aliases in named:
        found += (called := [Tenure(alias, owner) for alias in aliases])
        first = first_word(name, past_a_title=past_a_title)
        firsts += [Tenure(first, owner)] if first else []
        for word in (name, first, *(one.name for one in called)):
            claims.setdefault(fold(word), set()).add(owner)
    return found + [one for one in firsts if len(claims[fold(one.name)]) == 1]


def is_meant(name: str, text: str, start: int, end: int, *, person: bool) -> bool:
    """Whether the part of a text that spells a name, but for its case, is that name.

    A name may be an everyday word too: "we will" and "Will you?" are not Will. A place or a
    thread is still meant after "the", as in "the well".
    """
    if fold(name) not in EVERYDAY or name.islower():
        return True
    if not text[start:end].islower():
        return fold(name) not in _ASKING or not re.match(_SUBJECT, text[end : end + 8])
    return not person and text[max(0, start - 5) : start].lower().split()[-1:] == ["the"]


def is_named_in(text: str, name: str, *, person: bool) -> bool:
    """Whether a text that has the words of a name, in some case, mentions it."""
    if fold(name) not in EVERYDAY:
        return True
    spelt = (word for word in re.finditer(r"[^\W_]+", text) if fold(word[0]) == fold(name))
    return any(is_meant(name, text, *word.span(), person=person) for word in spelt)
