"""Telling which program saved a file, and reading the character in it."""

from tarry.journal.content.characters.beyond.character import read_beyond
from tarry.journal.content.characters.document import Node, load
from tarry.journal.content.characters.foundry.character import read_foundry
from tarry.journal.content.characters.hero import Hero
from tarry.rules.refusal import Refusal

_WANTED = "Give a D&D Beyond character's JSON, or a dnd5e character exported from Foundry."
_MONSTERS = 'For a monster, use "bestiary add" or "bestiary import".'
_OF_A_MONSTER = ("challenge_rating", "challengeRatingId", "challenge_rating_decimal", "cr")
_OF_A_TABLE = ("results", "oracles", "datasworn_version")


def read_hero(text: str) -> Hero:
    root = load(text)
    if isinstance(root.value, list) and len(root.value) == 1:
        (root,) = root.each()
    data = root.at("data") if root.has("data") else root
    old = root.at("character") if root.has("character") else root
    for node in (root, data, old):
        if node.has("stats") and node.has("classes"):
            return read_beyond(node)
    if root.has("type") and root.at("type").value == "character":
        system = root.at("system") if root.has("system") else data
        if system.has("abilities") and system.has("attributes") and _is_dnd5e(root):
            return read_foundry(root, system)
        raise Refusal("bad_file", "That character is not a Foundry actor of dnd5e.", _WANTED)
    raise _wrong_kind(root, data)


def _is_dnd5e(root: Node) -> bool:
    stated = root.at("_stats.systemId").text() or root.at("flags.exportSource.system").text()
    return stated in ("", "dnd5e")


def _wrong_kind(root: Node, data: Node) -> Refusal:
    if isinstance(root.value, dict) and (
        root.value.get("success") is False or root.has("errorCode")
    ):
        said = (
            node.at(key)
            for node in (root, data)
            for key in ("message", "errorMessage")
            if node.has(key)
        )
        message = next((f': "{one.label()}"' for one in said), "")
        hint = "If the character is private, make it public, and save its JSON again."
        return Refusal(
            "bad_file", f"That is an error from D&D Beyond, not a character{message}.", hint
        )
    listed = [Node(one) for one in data.value[:1]] if isinstance(data.value, list) else []
    fields = [one.at("fields") for one in listed if one.has("fields")]
    nodes = [root, data, *listed, *fields]
    kind = root.at("type").label() if root.has("type") and root.has("system") else ""
    if kind == "npc" or any(node.has(key) for node in nodes for key in _OF_A_MONSTER):
        return Refusal("bad_file", "That is a monster or an NPC, not a character.", _MONSTERS)
    if any(node.has(key) for node in nodes for key in _OF_A_TABLE):
        return Refusal("bad_file", "That is a table, not a character.", 'Use "table import".')
    if kind:
        return Refusal("bad_file", f'That is a Foundry "{kind}", not a character.', _WANTED)
    if listed:
        return Refusal("bad_file", "That is a list, not one character.", _WANTED)
    return Refusal("bad_file", "That JSON is not a character from D&D Beyond or Foundry.", _WANTED)
