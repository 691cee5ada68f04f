"""Each finder looks for one family of liberties. To add one, list it here."""

from tarry.journal.verification.audit.finders.asking_again import AskingAgain
from tarry.journal.verification.audit.finders.bonuses import Bonuses
from tarry.journal.verification.audit.finders.by_hand import ByHand
from tarry.journal.verification.audit.finders.conditions import Conditions
from tarry.journal.verification.audit.finders.counts import Windfalls
from tarry.journal.verification.audit.finders.foes import Foes
from tarry.journal.verification.audit.finders.hidden_rolls import HiddenRolls
from tarry.journal.verification.audit.finders.house_rules import HouseRules
from tarry.journal.verification.audit.finders.lucky_rolls import LuckyRolls
from tarry.journal.verification.audit.finders.merges import Merges
from tarry.journal.verification.audit.finders.moves import Moves
from tarry.journal.verification.audit.finders.old_undos import OldUndos
from tarry.journal.verification.audit.finders.orders import Orders
from tarry.journal.verification.audit.finders.restarts import Restarts
from tarry.journal.verification.audit.finders.rewards import Rewards
from tarry.journal.verification.audit.finders.starts import Starts
from tarry.journal.verification.audit.finders.undos import Undos
from tarry.journal.verification.audit.liberty import Finder

FINDERS: list[type[Finder]] = [
    Starts,
    Foes,
    HouseRules,
    Moves,
    Orders,
    Bonuses,
    ByHand,
    Conditions,
    Rewards,
    Windfalls,
    OldUndos,
    Undos,
    Restarts,
    AskingAgain,
    HiddenRolls,
    Merges,
    LuckyRolls,
]
