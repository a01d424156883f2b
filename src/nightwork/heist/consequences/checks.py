"""The heist's own rolls, in words. Neither source gives any, so all are our rulings."""

from nightwork.dice.requests import Purpose, Side
from nightwork.dice.steps import Step


def _check(
    key: str,
    side: Side,
    title: str,
    fails: str,
    passes: str,
    basis: str,
    *house_rules: str,
    against: str = "DC",
) -> Purpose:
    return Purpose(key, side, title, {"fail": fails, "pass": passes}, "ruling", basis, against, house_rules)


UNWITNESSED = _check(
    "witness",
    "attacker",
    "{attacker} keeps it out of sight",
    "It is seen.",
    "Nobody else notices.",
    "Stealth against the passive Perception of the other guards in the zone.",
    against="passive Perception",
)
SNEAK = _check(
    "sneak",
    "attacker",
    "{attacker} sneaks",
    "{attacker} is too loud.",
    "{attacker} keeps quiet.",
    "Stealth against the best passive Perception. A group gets by if at least half of it does.",
    against="passive Perception",
)
BLUFF = _check(
    "bluff",
    "attacker",
    "{attacker} bluffs",
    "{target} is not fooled.",
    "{target} believes it.",
    "Deception against the best Insight, and a tie goes to the guard.",
    "contest_ties",
)
SEARCH = _check(
    "search",
    "target",
    "{target} passes a hidden body",
    "It stays hidden.",
    "It is found.",
    "Perception against the hider's Stealth, once for each guard. The guard wins a tie.",
    against="Stealth",
)
BONDS = _check(
    "bonds",
    "target",
    "{target} tests the bonds",
    "They hold.",
    "They will give in time.",
    "One check with the better of Athletics and Acrobatics.",
    "bonds_dc",
    "bonds_time",
)
CHECK_IN = _check(
    "check_in",
    "attacker",
    "{attacker} answers the check-in",
    "The voice is wrong.",
    "All is well, they think.",
    "Deception against a fixed DC.",
    "check_in_dc",
)
MEDICINE = _check(
    "medicine",
    "attacker",
    "{attacker} tries to rouse {target}",
    "{target} does not stir.",
    "{target} stirs.",
    "A Medicine check wakes a victim early.",
    "medicine_dc",
)
TASK = _check(
    "task",
    "attacker",
    "{attacker} sets to work",
    "The time will be wasted.",
    "It will work.",
    "The scenario names the skill and the DC.",
)


def shown_to_players(name: str, steps: tuple[Step, ...]) -> list[str]:
    """A character's own dice, without the guard's name or the number to beat."""
    return [
        f"{name}, {_PUBLIC_NAMES.get(step.key, step.key).replace('_', ' ')}: {step.roll} "
        f"({step.result.replace('_', ' ')})"
        for step in steps
        if step.side == "attacker"
    ]


_PUBLIC_NAMES = {"table": "takedown", "silence_damage": "damage", "check_in": "check-in"}
