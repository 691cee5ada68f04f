"""Ability scores, and the bonuses to the skills that moves are made with."""

import re

from tarry.journal.content.characters.beyond.build import Build
from tarry.journal.content.characters.beyond.by_hand import Setting
from tarry.journal.content.characters.beyond.modifiers import Modifier, ability_of
from tarry.journal.content.characters.document import Node
from tarry.journal.content.characters.hero import SCORES, Addend, Figure, amount_of, total, training
from tarry.rules.characters.skills import FULL_NAMES, SAVE, SKILLS

_USUAL_MAXIMUM = 20
_FIRST_INCREASES = "__INITIAL_ASI"  # the tag of the feat that holds a background's increases
_BACKGROUND_POINTS = 3

_SKILL_IDS = {name: number for number, name in enumerate(SKILLS, 2)}  # they are in the same order
_TRAINING = {1: 0, 2: 0.5, 3: 1, 4: 2}


def scores_of(build: Build) -> dict[str, Figure]:
    """The six ability scores.

    Each is a base and its increases, up to a maximum, unless something sets it.
    """
    if any("choose" in subject and "score" in subject for subject in build.every("bonus")):
        build.assumed.append("Left out an increase to a score that has not been chosen yet.")
    increases = {name: build.find("bonus", f"{full}-score") for name, full in FULL_NAMES.items()}
    every = [one for ones in increases.values() for one in ones]
    if any(one.group == "race" for one in every) and _background_gives_scores(build.root, every):
        build.assumed.append(
            "Left out the species' increases to scores: the background gives them."
        )
        for ones in increases.values():
            ones[:] = [one for one in ones if one.group != "race"]
    return {name: _score(build, name, ones) for name, ones in increases.items()}


def _background_gives_scores(root: Node, increases: list[Modifier]) -> bool:
    """Under the 2024 rules it does. Its increases stand in a feat, or are its own modifiers."""
    feats = [one.at("definition") for one in root.at("feats").each()]
    tags = (tag.at("tagName").text() for feat in feats for tag in feat.at("categories").each())
    granted = root.at("background.definition.grantedFeats").each()
    ids = {number.text() for one in granted for number in one.at("featIds").each()}
    its_own = [
        one
        for one in increases
        if one.group == "background" or (one.group == "feat" and one.component in ids)
    ]
    return (
        _FIRST_INCREASES in tags
        or any("ability score" in one.at("name").keyword() for one in granted)
        or any(feat.at("name").keyword().endswith(" ability score improvements") for feat in feats)
        or sum(one.value for one in its_own) >= _BACKGROUND_POINTS
    )


def _stat(stats: Node, ability: str) -> Node:
    found = (one.at("value") for one in stats.each() if ability_of(one.at("id")) == ability)
    return next(found, Node(None, f"{ability} in {stats.path.lstrip('.')}"))


def _score(build: Build, ability: str, increases: list[Modifier]) -> Figure:
    root, subject = build.root, f"{FULL_NAMES[ability]}-score"
    setting, stacking = build.find("set", subject), build.find("stacking-bonus", subject)
    most = _maximum(build, ability, increases + stacking)
    if override := _stat(root.at("overrideStats"), ability).whole():
        return Figure(override, "overridden in the file")
    base = _stat(root.at("stats"), ability).required()
    terms = [Addend("base", base), *(Addend(one.source, one.value) for one in increases)]
    terms.append(Addend("over the maximum", min(0, max(base, most) - amount_of(terms))))
    terms.append(Addend("custom", _stat(root.at("bonusStats"), ability).whole()))
    score = total(terms)
    for one in setting:
        if one.value > score.value:
            score = Figure(one.value, f"set by {one.source}")
    for one in stacking:  # it adds even to a score that an item sets
        if (gain := min(one.value, most - score.value)) > 0:
            score = Figure(score.value + gain, f"{score.how} + {one.source} {gain}")
    return score


def _maximum(build: Build, ability: str, increases: list[Modifier]) -> int:
    """Some increases raise the maximum only in words: "+2 to score maximum", "Maximum of 24"."""
    raising = build.find("bonus", "ability-score-maximum")
    raised = {one.source: one.value for one in raising if one.ability in (ability, None)}
    stated = [0]
    for one in increases:
        number = re.search(r"[0-9]{1,2}", one.restriction)
        if number and "max" in one.restriction.lower():
            if int(number[0]) >= _USUAL_MAXIMUM:
                stated.append(int(number[0]))
            else:
                raised.setdefault(one.source, int(number[0]))
    return max(_USUAL_MAXIMUM + sum(raised.values()), *stated)


def skill(build: Build, name: str) -> Figure:
    number, by_hand = _SKILL_IDS[name], build.by_hand
    ability = ability_of(by_hand.value(Setting.SKILL_ABILITY, number)) or SKILLS[name]
    key = name.lower().replace(" ", "-")
    subjects = (key, "ability-checks", f"{FULL_NAMES[ability]}-ability-checks")
    round_up = bool(build.find("half-proficiency-round-up", *subjects))
    times = max(
        0.5 * bool(build.find("half-proficiency", *subjects) or round_up),
        1 * bool(build.find("proficiency", key)),
        2 * bool(build.find("expertise", key)),
    )
    times = _TRAINING.get(by_hand.value(Setting.SKILL_TRAINING, number).whole(), times)
    typed = (Setting.SKILL_BONUS, Setting.SKILL_MAGIC_BONUS)
    terms = [
        build.abilities[ability],
        training(times, build.proficiency, round_up=round_up),
        *build.bonuses(*subjects),
        *(Addend("custom", by_hand.value(kind, number).whole()) for kind in typed),
    ]
    if (override := by_hand.value(Setting.SKILL_OVERRIDE, number).maybe()) is not None:
        return Figure(override, f"{name}: overridden in the file")
    return total(terms, name)


def save(build: Build, ability: str) -> Figure:
    number, by_hand = SCORES.index(ability) + 1, build.by_hand
    subjects = (f"{FULL_NAMES[ability]}-saving-throws", "saving-throws")
    times = float(bool(build.find("proficiency", *subjects)))
    times = _TRAINING.get(by_hand.value(Setting.SAVE_TRAINING, number).whole(), times)
    typed = (Setting.SAVE_BONUS, Setting.SAVE_MAGIC_BONUS)
    terms = [
        build.abilities[ability],
        training(times, build.proficiency),
        *build.bonuses(*subjects),
        *(Addend("custom", by_hand.value(kind, number).whole()) for kind in typed),
    ]
    if (override := by_hand.value(Setting.SAVE_OVERRIDE, number).maybe()) is not None:
        return Figure(override, f"{ability}{SAVE}: overridden in the file")
    return total(terms, ability + SAVE)
