"""`bot`: the command that runs the Discord bot."""

import os
from importlib.util import find_spec
from typing import TYPE_CHECKING

from tarry.cli import output
from tarry.journal.service import Refusal
from tarry.journal.service.catalog import Declaration
from tarry.journal.service.outcomes import Reply

if TYPE_CHECKING:
    from tarry.cli.terminal import Terminal

TOKEN = "TARRY_DISCORD_TOKEN"


def bot(terminal: "Terminal") -> Reply:
    """Play in Discord, with buttons, until Ctrl-C.

    It needs the extra tarry[discord], and its token in TARRY_DISCORD_TOKEN.
    """
    if terminal.seat or terminal.journal:
        raise Refusal("usage", "The bot takes no journal or seat: each channel has its own game.")
    if find_spec("discord") is None:
        hint = 'Install it where Tarry is. In Tarry\'s folder: pip install ".[discord]"'
        raise Refusal("no_extra", "The bot needs discord.py, the extra tarry[discord].", hint)
    if not (token := os.environ.get(TOKEN, "").strip().strip("\"'")):
        hint = (
            "Make an application at https://discord.com/developers/applications, press Reset "
            f"Token on its Bot page, and put that in {TOKEN}."
        )
        raise Refusal("no_token", "The bot has no token.", hint)
    from tarry.bot.client import run

    run(token, output.warn)
    raise KeyboardInterrupt


DECLARATION = Declaration("bot", "", (), bot, on_a_journal=False)
