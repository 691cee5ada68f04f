"""Line editing, for the prompt and for the interviews' questions."""

import os
from collections.abc import Callable

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer
from prompt_toolkit.filters import has_completions, is_searching
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style
from tarry.cli.play.history import PrivateHistory
from tarry.cli.play.wrapping import MARGIN, WordWrap, a_row_away
from tarry.journal.service.vocabulary import data_folder

# Given the line so far and the screen's width: the status, and a hint to go under it.
Footer = Callable[[str, int], tuple[str, str]]

_STYLE = Style.from_dict(
    {"mark": "ansicyan bold", "bottom-toolbar": "noreverse", "status": "reverse", "hint": "italic"}
)


class Editor:
    def __init__(self, completer: Completer, footer: Footer) -> None:
        self.questions_asked = 0
        self._footer = footer
        depth = ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None
        self._prompt: PromptSession[str] = PromptSession(
            [("class:mark", ">".ljust(MARGIN))],
            multiline=True,
            history=PrivateHistory(data_folder() / "history"),
            completer=completer,
            complete_while_typing=False,
            reserve_space_for_menu=6,
            input_processors=[WordWrap()],
            key_bindings=_keys(writing=True),
            bottom_toolbar=self._toolbar,
            style=_STYLE,
            color_depth=depth,
            enable_suspend=True,
        )
        self._question: PromptSession[str] = PromptSession(
            completer=completer,
            complete_while_typing=False,
            reserve_space_for_menu=6,
            key_bindings=_keys(writing=False),
            color_depth=depth,
        )

    def line(self, draft: str) -> str:
        """What Ctrl-C clears can still be had from the history."""
        try:
            return self._prompt.prompt(default=draft)
        except KeyboardInterrupt:
            self._prompt.default_buffer.append_to_history()
            raise

    def answer(self, question: str, draft: str) -> str:
        self.questions_asked += 1
        return self._question.prompt(question, default=draft)

    def _toolbar(self) -> StyleAndTextTuples:
        width = self._prompt.output.get_size().columns
        status, hint = self._footer(self._prompt.default_buffer.text, width)
        return [("class:status", status), ("", "\n"), ("class:hint", hint)]


def _keys(*, writing: bool) -> KeyBindings:
    keys = KeyBindings()
    keys.add("enter", filter=~is_searching)(_send)
    keys.add("tab", filter=~is_searching)(_complete)
    if writing:
        # Not Ctrl-J, which is how Enter arrives when it is typed while a command is running.
        keys.add("escape", "enter")(_new_line)
        keys.add("c-o")(_new_line)
        keys.add("up", filter=~has_completions & ~is_searching)(lambda event: _climb(event, -1))
        keys.add("down", filter=~has_completions & ~is_searching)(lambda event: _climb(event, 1))
    return keys


def _send(event: KeyPressEvent) -> None:
    buffer = event.current_buffer
    if buffer.complete_state and buffer.complete_state.current_completion:
        buffer.complete_state = None
    else:
        buffer.validate_and_handle()


def _new_line(event: KeyPressEvent) -> None:
    event.current_buffer.insert_text("\n")


def _complete(event: KeyPressEvent) -> None:
    """A sole match goes in at once, before whatever a quick typist has typed after it."""
    buffer = event.current_buffer
    if buffer.complete_state:
        buffer.complete_next()
        return
    asked = CompleteEvent(completion_requested=True)
    found = list(buffer.completer.get_completions(buffer.document, asked))
    if len(found) == 1:
        buffer.apply_completion(found[0])
    elif found:
        buffer.start_completion(select_first=True)


def _climb(event: KeyPressEvent, step: int) -> None:
    """Through the rows of a paragraph first, and only then through the history."""
    buffer = event.current_buffer
    place = a_row_away(buffer.document, event.app.output.get_size().columns, step)
    if place is not None:
        buffer.cursor_position = place
    elif step < 0:
        buffer.history_backward()
    else:
        buffer.history_forward()
