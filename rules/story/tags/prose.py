"""Turning a note with tags into plain prose, for a reader who does not know the notation."""

from tarry.rules.story.tags.cards import CardTag
from tarry.rules.story.tags.finding import Found, find_tags
from tarry.rules.story.tags.gear import GearTag
from tarry.rules.story.tags.reading import Tag, read_if_sound
from tarry.rules.wording import listed


def as_prose(text: str) -> str:
    """The text with each tag in a sentence as its name, and without those that follow one.

    A tag that changes nothing stays as it is written, since nothing else tells of it.
    """
    parts, at = [""], 0
    for found in find_tags(text):
        if not (tag := read_if_sound(found)):
            continue
        parts[-1] += text[at : found.start]
        at, before = found.end, parts[-1].rstrip(" ")
        if before[-1:] in '.!?"”\n' and text[at : at + 20].lstrip(" ")[:1] in "[\n":
            parts[-1] = before
        else:
            parts.append(_in_a_sentence(found, tag))
    return ("".join(parts) + text[at:]).strip() or text


def without_tags(text: str) -> str:
    """The text as prose, with nothing left of the tags that have no name to give."""
    if "[" not in text:
        return text
    text = "" if is_only_tags(text) else as_prose(text)
    for found in reversed([one for one in find_tags(text) if one.body is not None]):
        if "[[" not in found.written and text[found.end : found.end + 1] != "(":
            text = text[: found.start].rstrip(" ") + text[found.end :]
    return text


def _in_a_sentence(found: Found, tag: Tag) -> str:
    if isinstance(tag, GearTag) and tag.items:
        return listed(item.name for item in tag.items)
    return tag.name if isinstance(tag, CardTag) and "[[" not in found.written else found.written


def is_told_by_its_tags(text: str) -> bool:
    """Whether it has only such tags as make changes, so that those say all that it does."""
    tags = (found for found in find_tags(text) if found.body is not None)
    return is_only_tags(text) and all(map(read_if_sound, tags))


def is_only_tags(text: str) -> bool:
    """Whether it has tags, and no words beside them."""
    if "[" not in text[:8]:
        return False
    rest, at = "", 0
    for found in find_tags(text):
        if found.body is not None:
            rest, at = rest + text[at : found.start], found.end
    return bool(at) and not any(letter.isalnum() for letter in rest + text[at:])
