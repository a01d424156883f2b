"""From a form to a command. A form that posts to /gm/do/NAME is read by the action of that name."""

from collections.abc import Callable, Mapping

from nightwork.heist import Command, Heist
from nightwork.web.actions import decisions, edits, events, moves
from nightwork.web.fields import Fields

Action = Callable[[Fields, Heist], Command]

MOVES: Mapping[str, Action] = moves.ACTIONS
"""What characters spend time on. These can be gathered to go on three."""

EDITS: Mapping[str, Action] = edits.ACTIONS
"""These leave the card that they were made on open."""

ACTIONS: Mapping[str, Action] = {**MOVES, **decisions.ACTIONS, **events.ACTIONS, **EDITS}
