"""What tells an explanation from a question: what a liberty gained, and how often it was taken."""

from typing import NamedTuple

from tarry.journal.verification.audit.so_far import CHECKS, FIGHTS, LEVELS, ROLLS, TYPED, SoFar

OPEN, EXPLAINED = "open", "explained"
A_BLESSING = 4  # the most that a spell or a friend commonly adds to a d20
SLIGHT, SMALL = 0.02, 0.15  # gains in the chance to win or to pass


class Excuse(NamedTuple):
    """What explains a liberty.

    With a limit, it holds only while it is used `free` times and for a `share` `of` the play.
    """

    text: str
    free: int | None = None
    share: float = 0
    of: str = ROLLS

    def holds(self, times: int, so_far: SoFar) -> bool:
        return self.free is None or times <= self.free + self.share * so_far.tally[self.of]


NO_GAIN = Excuse("It gained nothing.")
SLIGHT_GAIN = Excuse("It gained next to nothing.")
SLIP = Excuse("It put a slip right before any die depended on it.")
RETYPED = Excuse("A typed die was typed again.", 3, 0.15, TYPED)
REASONED = Excuse("It is small, and the story gives a reason.", 3, 0.2)
EARNED_EDGE = Excuse("A check was passed just before.")
ORDINARY_HEALING = Excuse("It is no more than a potion gives, and has a reason.", 4, 1, FIGHTS)
SMALL_CHANGE = Excuse("It is a small change, and has a reason.", 3, 2, LEVELS)
AGREED = Excuse("The rule was set before it mattered.")
PAID_FOR = Excuse("The story went on before the second try.", 3, 0.25, CHECKS)
STORY_ENDED_IT = Excuse("The story gives a reason.")
ONLY_AN_IDEA = Excuse("Nothing was won or lost by it.")
EARNED = Excuse("It is in keeping with what was overcome.")
VERY_EASY = Excuse("A very easy task may have such a DC.", 2, 0.15, CHECKS)
MENDED = Excuse("It mends the past, and has a reason.", 2, 0.02)


def by_its_gain(gain: float | None, *, reasoned: bool) -> Excuse | None:
    """A reason alone explains nothing that is large."""
    if gain is None or gain > SMALL:
        return None
    return SLIGHT_GAIN if gain <= SLIGHT else REASONED if reasoned else None


_WHAT_TO_ASK = {
    "Why was it so easy?": "dc home_made_moves check_dc",
    "Why is this foe so weak?": "monster foe",
    "What earned this edge?": "ally surprise missiles tactic advantage foes_orders",
    "Was this rule agreed?": "house_rule",
    "Where is this bonus from?": "modifier total check free_roll spell",
    "What healed them?": "heal",
    "What earned this?": "sheet gain level treasure experience",
    "Why was this taken back?": "undo day tension",
    "Why a second try?": "reroll restart asked_again merge seal_twice",
    "Why was the fight dropped?": "abandon",
    "What else was hidden?": "hidden_roll",
    "How was the seal lost?": "lost_seal",
    "What ended it?": "condition",
    "Who saw these dice?": "luck",
}
ASK = {kind: question for question, kinds in _WHAT_TO_ASK.items() for kind in kinds.split()}
