"""A heist: the site, the clock, and what comes of each guard put down. No I/O, and no clock but the game's.

The command line, the screen and the forecast all `perform` the commands named here.
"""

from nightwork.heist.commands.base import Command
from nightwork.heist.commands.by_hand import SetCharacter, SetGuard, SetRules, SetSite, SetTimer
from nightwork.heist.commands.chokes import ChokeRound, EndChoke, Finish, StartChoke
from nightwork.heist.commands.decisions import Accept, AnswerCheckIn, Bluff, Dismiss, RunForHelp, Sneak
from nightwork.heist.commands.effects import AddEffect, EndEffect
from nightwork.heist.commands.errands import Bind, Carry, DoTask, Drop, Gag, Hide, Move, Stash, TakeLoot
from nightwork.heist.commands.events import EndFight, Leave, MakeNoise, StartFight
from nightwork.heist.commands.harm import Damage, Heal, Wake
from nightwork.heist.commands.people import AddCharacter, AddGuard, Remove
from nightwork.heist.commands.takedowns import TakeDown
from nightwork.heist.commands.timing import Together, Wait
from nightwork.heist.commands.zones import AddZone, RemoveZone, SetZone
from nightwork.heist.engine import Outcome, perform
from nightwork.heist.state import Heist, Loot, Stop, Task
from nightwork.heist.underway import Cancel, GoOn

__all__ = [
    "Accept",
    "AddCharacter",
    "AddEffect",
    "AddGuard",
    "AddZone",
    "AnswerCheckIn",
    "Bind",
    "Bluff",
    "Cancel",
    "Carry",
    "ChokeRound",
    "Command",
    "Damage",
    "Dismiss",
    "DoTask",
    "Drop",
    "EndChoke",
    "EndEffect",
    "EndFight",
    "Finish",
    "Gag",
    "GoOn",
    "Heal",
    "Heist",
    "Hide",
    "Leave",
    "Loot",
    "MakeNoise",
    "Move",
    "Outcome",
    "Remove",
    "RemoveZone",
    "RunForHelp",
    "SetCharacter",
    "SetGuard",
    "SetRules",
    "SetSite",
    "SetTimer",
    "SetZone",
    "Sneak",
    "StartChoke",
    "StartFight",
    "Stash",
    "Stop",
    "TakeDown",
    "TakeLoot",
    "Task",
    "Together",
    "Wait",
    "Wake",
    "perform",
]
