"""Small sites whose odds can be worked out exactly."""

from nightwork import house_rules
from nightwork.heist import AddCharacter, AddGuard, AddZone, SetRules, SetSite
from tests.heist.tollhouse import CAPTAIN, ROGUE, Table


def site(*guards, party=(ROGUE,), alert="alert", rules=None, hall=None):
    """The party stands in the yard, and a door leads to the hall."""
    table = Table()
    for command in (
        AddZone("yard"),
        AddZone("hall", doors=("yard",), **(hall or {})),
        *(AddCharacter(who, "yard") for who in party),
        *guards,
        SetRules(house_rules(rules)),
        SetSite(alert=alert),
    ):
        table.do(command)
    return table.heist


def one_guard(guard=CAPTAIN, **options):
    return site(AddGuard(guard, "sentry", post="hall"), **options)
