"""Each finder looks for one family of liberties. To add one, list it here."""

from tarry.journal.checks.audit.finders.asking_again import AskingAgain
from tarry.journal.checks.audit.finders.bonuses import Bonuses
from tarry.journal.checks.audit.finders.by_hand import ByHand
from tarry.journal.checks.audit.finders.counts import Windfalls
from tarry.journal.checks.audit.finders.hidden_rolls import HiddenRolls
from tarry.journal.checks.audit.finders.house_rules import HouseRules
from tarry.journal.checks.audit.finders.merges import Merges
from tarry.journal.checks.audit.finders.moves import Moves
from tarry.journal.checks.audit.finders.orders import Orders
from tarry.journal.checks.audit.finders.restarts import Restarts
from tarry.journal.checks.audit.finders.starts import Starts
from tarry.journal.checks.audit.finders.undos import Undos
from tarry.journal.checks.audit.liberty import Finder

FINDERS: list[type[Finder]] = [
    Starts,
    HouseRules,
    Moves,
    Orders,
    Bonuses,
    ByHand,
    Windfalls,
    Undos,
    Restarts,
    AskingAgain,
    HiddenRolls,
    Merges,
]
