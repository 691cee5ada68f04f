"""Lonelog's tags in a text, such as `[N:Marrow|wary]`, `[Clock:Ritual 2/6]` and `[Inv:Torch|3]`."""

from tarry.rules.story.tags.prose import as_prose
from tarry.rules.story.tags.reading import read_tags

__all__ = ["as_prose", "read_tags"]
