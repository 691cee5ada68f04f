"""Lonelog 1.6 with its combat add-on 1.1, the solo notation by Roberto Bisceglie.

It has no escapes, so its marks are replaced wherever they occur in users' text.
"""

from collections.abc import Iterable, Iterator

from journal import clock
from journal.beats import beats
from journal.formats.markdown import escaped
from journal.formats.pages import one_line
from journal.history import Chapter
from journal.narration import sentence, tell
from journal.narration.rolls import dice, faces, provenance
from rules import facts
from rules.creature import Side
from rules.dice import Roll
from rules.facts import Fact
from rules.fighter import Fighter
from rules.typed import counted

_MARKS = str.maketrans("[]|`<@", "⟦⟧¦ˋ‹＠")


def _safe(text: str) -> str:
    return one_line(text).translate(_MARKS).replace("=>", "⇒").replace("->", "→")


def render(chapters: Iterable[Chapter]) -> Iterator[str]:
    yield "*In Lonelog 1.6 and its combat add-on 1.1, a notation by Roberto Bisceglie.*\n"
    for scene, chapter in enumerate(chapters, 1):
        heading = f"### S{scene} *{escaped(_safe(chapter.title))}*"
        day = f"(note: {clock.day(chapter.entries[0].at)})"
        yield "\n".join(["", heading, "", "```", day, *_scene(chapter), "```", ""])


def _scene(chapter: Chapter) -> Iterator[str]:
    tagged: set[str] = set()
    fighting = False
    for entries, fight in beats(chapter):
        told = [entry.fact for entry in entries]
        if entries[0].undone:
            yield from (f"(note: undone: {_safe(sentence(f))})" for f in told if not tell(f).minor)
            continue
        if isinstance(answer := told[-1], facts.Answer):
            yield f"? {_safe(answer.question)}"
        for fact in told:
            if isinstance(fact, facts.Move) and fact.move == "round":
                if not fighting:
                    yield "[COMBAT]"
                fighting = True
            yield from _marks(fact)
            yield from () if fight else _sheet_tag(fact)
            if isinstance(fact, facts.Outcome | facts.Ended) and fighting:
                fighting = False
                yield "[/COMBAT]"
        tags = [_tag(fighter) for fighter in fight.fighters] if fight else []
        if new := [tag for tag in tags if tag not in tagged]:
            yield " ".join(new)
        tagged = set(tags)
    if fighting:
        yield "[/COMBAT]"


def _marks(fact: Fact) -> Iterator[str]:
    telling, said = tell(fact), _safe(sentence(fact))
    match fact:
        case Roll():
            yield _roll(fact)
        case facts.Move(move="round"):
            yield f"Rd{_safe(fact.choice)}"
            if fact.orders or fact.say:
                yield f"(note: {said})"
        case facts.Move() if fact.who:
            how = ", ".join(filter(None, (fact.attack, fact.power, fact.choice)))
            words = (f" ({how})" if how else "") + (f' "{fact.say}"' if fact.say else "")
            yield f"@ {_safe(fact.move.capitalize() + words)}"
        case facts.Answer():
            yield f"-> {_safe(fact.answer.capitalize())}"
        case facts.TableResult():
            yield f"tbl: {_safe(fact.table)} -> {_safe(fact.text)}"
        case facts.Note():
            yield f"(note: {said.removeprefix('Note: ')})"
        case facts.Damage() | facts.Healing() | facts.Fate() | facts.Outcome() | facts.Tracked():
            yield f"=> {said}"
        case _ if not telling.minor:
            yield f"(note: {said})"
    yield from (f"(note: {_safe(detail)})" for detail in telling.details)


def _sheet_tag(fact: Fact) -> Iterator[str]:
    if isinstance(fact, facts.Created | facts.SheetChanged):
        yield f"[PC:{_safe(fact.sheet.name)}|HP {fact.sheet.hp}]"
    elif isinstance(fact, facts.Damage | facts.Healing):
        yield f"[PC:{_safe(fact.who)}|HP {fact.after}]"


def _roll(roll: Roll) -> str:
    modifier = f"{roll.modifier:+}" if roll.modifier and not roll.expression else ""
    keep = ""
    if roll.dropped and roll.total is not None and not roll.expression:
        keep = "kh" if roll.total - roll.modifier == max(roll.faces) else "kl"
    text = _safe(dice(roll)) + keep + modifier + ("" if roll.total is None else f"={roll.total}")
    if roll.target is not None:
        text += f" vs {'TN' if roll.under or roll.hits is not None else 'DC'} {roll.target}"
    if roll.hits is not None:
        text += f" -> {counted(roll.hits, 'hit')}"
    elif roll.success is not None:
        text += " -> Success" if roll.success else " -> Fail"
    shown = "; ".join(faces(pool) for pool in roll.pools() if pool.faces)
    about = [f"{roll.who}, for {roll.purpose}" + (f" on {roll.against}" if roll.against else "")]
    about += filter(None, [f"rolled {shown}" if shown else "", provenance(roll)])
    return f"d: {text} (note: {_safe('; '.join(about))})"


def _tag(fighter: Fighter) -> str:
    kind = "PC" if fighter.sheet else "F" if fighter.side is Side.FOES else "N"
    parts = (
        [f"HP {fighter.hp}"]
        if fighter.hp is not None and (kind == "PC" or fighter.standing)
        else []
    )
    if fighter.hd is not None and fighter.standing:
        parts.append(f"HD {fighter.hd}")
    if not fighter.standing:
        parts.append(fighter.state.value)
    return f"[{kind}:{'|'.join([_safe(fighter.name), *parts])}]"
