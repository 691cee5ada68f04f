"""The one error that users see."""


class Refusal(Exception):
    """Nothing was done. `message` gives the rule or cause, and `hint` what to do instead.

    `command` is a command to try, as the words after `tarry`; the terminal quotes them.
    """

    def __init__(
        self, code: str, message: str, hint: str = "", command: tuple[str, ...] = ()
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.hint = hint
        self.command = command
