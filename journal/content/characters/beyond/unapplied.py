"""The report of modifiers that could alter a figure, and that no calculation took up."""

import re

from tarry.journal.content.characters.beyond.build import Build

# Types that alter no figure of a sheet, or that are read wherever they fit.
_SETTLED_TYPES = (
    "advantage", "carrying-capacity", "damage", "disadvantage", "eldritch-blast", "enable-feature",
    "ignore", "ignore-weapon-property", "immunity", "kensei", "language", "monk-weapon",
    "natural-weapon", "protection", "replace-damage-type", "replace-weapon-ability", "resistance",
    "sense", "size", "speed-reduction", "stealth-disadvantage", "vulnerability", "weapon-mastery",
    "weapon-property",
)  # fmt: skip
# Types whose bearing depends on their subject.
_GENERAL_TYPES = (
    "bonus", "expertise", "half-proficiency", "half-proficiency-round-up", "proficiency", "set",
    "set-base", "stacking-bonus", "twice-proficiency",
)  # fmt: skip
_OF_A_FIGURE = re.compile(
    r"armor|^ac-|(?<!temporary-)hit-point|attack|-score|^magic$|^proficiency|checks$|skill"
    r"|athletics|acrobatics|persuasion|intimidation|deception"
)
# Rules that are known, and merely do not apply just now.
_IDLE = re.compile(
    r"bonus:(armored|unarmored|dual-wield)-armor-class|set:ac-max-dex-[\w-]*"
    r"|bonus:(((one|two)-handed|thrown|melee|ranged)-)?(weapon|melee|ranged|natural|unarmed)-attacks"
    r"|bonus:(\w+-)?spell-attacks|bonus:(strength|dexterity)-attacks|bonus:magic-item-attack-.*"
    r"|.*:(constitution|intelligence|wisdom|strength|dexterity|charisma)-ability-checks"
    r"|.*:(choose-.*|extra-attacks|unarmored-movement|spell-attack-range-multiplier)"
    r"|proficiency:.*-armor"
)


def unapplied(build: Build) -> list[str]:
    notes = []
    for one in build.unsought():
        kind, subject = one.key
        if kind in _GENERAL_TYPES:
            if _OF_A_FIGURE.search(subject) and not _IDLE.fullmatch(f"{kind}:{subject}"):
                notes.append(f'Left out "{one.subject}", from {one.source}.')
        elif kind and kind not in _SETTLED_TYPES:
            unknown = one.node.at("type").label()
            notes.append(f'Left out "{one.subject}", from {one.source}: its type is "{unknown}".')
    return notes
