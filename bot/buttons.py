"""Choices as buttons. Each one's id says all that a press needs, so it outlives a restart."""

import re
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

import discord
from tarry.journal.service.relay import Choice
from tarry.journal.service.vocabulary import brief

MOST_BUTTONS, _LONGEST_LABEL = 25, 80
MINE, WORD = "tarry:mine", "word"


class Press(NamedTuple):
    needs_word: bool
    receipt: str
    key: str

    @property
    def id(self) -> str:
        return f"tarry:{int(self.needs_word)}:{self.receipt}:{self.key}"

    @classmethod
    def of(cls, custom_id: str) -> "Press | None":
        found = re.fullmatch(r"tarry:([01]):([\w-]+):(\w+)", custom_id)
        return cls(found[1] == "1", found[2], found[3]) if found else None


def key_of(choice: Choice) -> str:
    return sha256(repr(choice.request).encode()).hexdigest()[:16]


def buttons(choices: Sequence[Choice], receipt: str) -> discord.ui.View:
    """A button for each choice.

    If they do not all fit, the last button shows whoever presses it their own.
    """
    view, fit = discord.ui.View(timeout=None), MOST_BUTTONS - (len(choices) > MOST_BUTTONS)
    for choice in choices[:fit]:
        press, label = Press(choice.needs_word, receipt, key_of(choice)), choice.label
        view.add_item(discord.ui.Button(label=_fitted(label), custom_id=press.id))
    if choices[fit:]:
        blue = discord.ButtonStyle.primary
        view.add_item(discord.ui.Button(label="My choices", custom_id=MINE, style=blue))
    view.stop()  # or discord.py would keep it, to answer presses itself
    return view


def _fitted(label: str) -> str:
    """A long name gives way, and the choice at the end stays."""
    half = _LONGEST_LABEL // 2 - 2
    return label if len(label) <= _LONGEST_LABEL else f"{brief(label, half)} {label[-half:]}"


def word_form(press: Press) -> discord.ui.Modal:
    form = discord.ui.Modal(title="Sealed dice", custom_id=press.id)
    label = "Any new word: it decides the dice"
    form.add_item(discord.ui.Label(text=label, component=_word_field()))
    form.stop()
    return form


def _word_field() -> "discord.ui.TextInput[discord.ui.Modal]":
    return discord.ui.TextInput(custom_id=WORD, max_length=60)
