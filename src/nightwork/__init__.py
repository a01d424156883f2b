"""Stealth takedowns, chokes and heists for fifth edition, with exact odds."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from nightwork.creatures import creature
from nightwork.dice.answers import Answers
from nightwork.dice.modifier import Boost
from nightwork.errors import BadInput, NightworkError, Refused
from nightwork.files.house_rules_file import house_rules
from nightwork.rules.choke.attempt import Choke
from nightwork.rules.choke.odds import ChokeOdds
from nightwork.rules.choke.play import ChokeResult, play_choke
from nightwork.rules.creature import Creature
from nightwork.rules.house_rules import HouseRules
from nightwork.rules.takedown.attempt import Takedown
from nightwork.rules.takedown.odds import TakedownOdds
from nightwork.rules.takedown.play import TakedownResult, play_takedown
from nightwork.rules.takedown.sweep import SweepRow, sweep

__all__ = [
    "Answers",
    "BadInput",
    "Boost",
    "Choke",
    "ChokeOdds",
    "ChokeResult",
    "Creature",
    "HouseRules",
    "NightworkError",
    "Refused",
    "SweepRow",
    "Takedown",
    "TakedownOdds",
    "TakedownResult",
    "choke_odds",
    "creature",
    "house_rules",
    "play_choke",
    "play_takedown",
    "sweep",
    "takedown_odds",
]

_Options = ParamSpec("_Options")
_Action = TypeVar("_Action")
_Odds = TypeVar("_Odds")


def _shorthand(
    action: Callable[_Options, _Action], odds: Callable[[_Action], _Odds]
) -> Callable[_Options, _Odds]:
    def odds_of_action(*args: _Options.args, **kwargs: _Options.kwargs) -> _Odds:
        """The exact odds of a `Takedown` or `Choke`, straight from its arguments."""
        return odds(action(*args, **kwargs))

    return odds_of_action


takedown_odds = _shorthand(Takedown, TakedownOdds.of)
choke_odds = _shorthand(Choke, ChokeOdds.of)
