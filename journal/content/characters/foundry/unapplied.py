"""The report of items and effects that could alter a figure, and that were not counted."""

import re
from collections.abc import Iterator

from tarry.journal.content.characters.foundry.actor import Actor
from tarry.journal.content.characters.foundry.effects import CONDITIONAL, ActorOrItem
from tarry.rules.typed import inert
from tarry.rules.wording import brief

_ITEM_KINDS = (
    "background", "backpack", "class", "consumable", "container", "equipment", "facility", "feat",
    "loot", "race", "spell", "subclass", "tool", "weapon",
)  # fmt: skip
_FLAT_FEATURES = ("Archery", "Defense")
# Rules that are judged at each roll, values that Foundry derives, and the shorthands of modules.
_UNREAD = re.compile(
    r"attack|check|d20|abilities\.\w+\.(mod|checkBonus|attack\.(?!roll\.(mode|min|max)).*)"
    r"|skills\.\w+\.(mod|total|bonus|prof|proficient)"
    r"|attributes\.spell\.(mod|attack)|bonuses\.(All-Attacks|(weapon|spell)\.attack)"
    r"|activities\[attack\]\.attack\.(?!(ability|bonus|flat)$|critical).*"
)
# Paths, and kinds of rule, that alter no figure of a sheet.
_NO_FIGURE = re.compile(r"damage|healing|movement|senses|save|\.mode |advantage|minimum|maximum")


def unapplied(actor: Actor) -> list[str]:
    notes = [
        f'{item.name} is of an unknown type, "{item.node.at("type").label()}": '
        "only its effects count."
        for item in actor.items
        if item.kind not in _ITEM_KINDS
    ]
    # Older copies of these are only a description, which Foundry does not count either.
    notes += [
        f"{item.name} has no effect in the file, so it adds nothing."
        for item in actor.of_kind("feat")
        if item.name.removeprefix("Fighting Style: ") in _FLAT_FEATURES
        and not item.node.at("effects").each()
    ]
    return notes + [note for one in (actor.own, *actor.items) for note in _unread(one)]


def _unread(subject: ActorOrItem) -> Iterator[str]:
    for path, changes in subject.changes.items():
        bare = path.removeprefix(CONDITIONAL)
        if bare == path and not _UNREAD.fullmatch(path):
            continue
        why = "" if bare == path else ", which has a condition"
        for change in changes:
            if not _NO_FIGURE.search(f"{bare} {change.mode}"):
                yield f'Left out a change to "{brief(inert(bare))}" by {change.source}{why}.'
