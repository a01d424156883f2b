"""What playing a takedown and a choke have in common: overruling, and what a knockout leaves."""

from collections.abc import Sequence

from nightwork.dice.steps import Note
from nightwork.errors import Refusal, Refused
from nightwork.rules.creature import Creature
from nightwork.rules.house_rules import DEFAULTS, HouseRules
from nightwork.rules.vocabulary import duration_text
from nightwork.words import counted


def overrule(refusals: Sequence[Refusal], anyway: bool) -> list[Note]:
    """Stop a refused action or, if the GM insists, put that on record."""
    if refusals and not anyway:
        raise Refused(refusals)
    return [Note(f"Overruled: {refusal.message}", "gm") for refusal in refusals]


def knockout_note(target: Creature, wakes_with: int, rules: HouseRules) -> Note:
    usual = (rules.knockout_time, rules.medicine_dc) == (DEFAULTS.knockout_time, DEFAULTS.medicine_dc)
    return Note(
        f"{target.name} is out for {duration_text(rules.knockout_time)}, and comes round with "
        f"{counted(wakes_with, 'hit point')}. "
        f"Ruling: healing or a DC {rules.medicine_dc} Medicine check is quicker.",
        "author" if usual else "house",
    )
